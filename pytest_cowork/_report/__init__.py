"""Saved runs as static HTML and as ATIF. docs/report.md describes both."""

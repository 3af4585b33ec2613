"""A document set as a PDF with reportlab, which is imported only from here."""

from cowork_servers._word.pdf.pages import render

__all__ = ["render"]

"""Checks, and the key that turns them into a verdict. No model judges anything."""

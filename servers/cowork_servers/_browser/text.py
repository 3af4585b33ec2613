"""Text that comes from a page."""


def clipped(text: str, longest: int = 2000) -> str:
    """A script can make a string of any length, and one that has no UTF-8 form."""
    return text[:longest].encode(errors="replace").decode()

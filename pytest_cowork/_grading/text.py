"""Text with the differences that never matter taken out."""

import re
import unicodedata

_FOLDED = str.maketrans(
    {"ё": "е"}
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff")
)


def fold(text: str) -> str:
    """One letter case, one kind of quote, dash and space, and `е` for `ё`. Lines and tabs stay."""
    # NFKC would turn the sign into letters and glue them to the number that follows.
    text = unicodedata.normalize("NFKC", text.replace("№", "#")).casefold().translate(_FOLDED)
    return re.sub(r" {2,}", " ", re.sub(r"\r\n?", "\n", text))


def squash(text: str) -> str:
    """As `fold`, on one line and without outer spaces: the form in which cells are compared."""
    return " ".join(fold(text).split())

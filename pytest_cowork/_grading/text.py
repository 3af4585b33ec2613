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
_SPACES = re.compile(" {2,}")
# Markdown's emphasis, code marks and escapes, but not the signs in `2*3`, `a_b` or a `* ` bullet.
_MARKUP = re.compile(
    r"`|\*{2,}|(?<!\w)(?:\*(?=\S)|_+)|(?<=\S)\*(?!\w)|(?<=[^\W_])_++(?!\w)|\\(?=[$#.-])"
)
_TIGHT_DASH = re.compile(r"(?<=[^\W\d])—(?=\d)|(?<=\d)—(?=[^\W\d])")


def fold(text: str) -> str:
    """One letter case, one kind of quote, dash and space, and `е` for `ё`. Lines and tabs stay."""
    # NFKC would turn the sign into letters and glue them to the number that follows.
    text = unicodedata.normalize("NFKC", text.replace("№", "#")).casefold().translate(_FOLDED)
    return _SPACES.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))


def squash(text: str) -> str:
    """As `fold`, on one line and without outer spaces: the form in which cells are compared."""
    return " ".join(fold(text).split())


def unmark(text: str) -> str:
    """As `fold`, and without Markdown's marks: the form in which prose is read."""
    # Once folded, the dash of `total—10` would be the hyphen of a code such as `INV-10`.
    return fold(_MARKUP.sub("", re.sub(r"<br ?/?>", "\n", _TIGHT_DASH.sub(" - ", text))))


def wording(text: str) -> str:
    """A name or a label as it stands in prose that `unmark` has read."""
    return squash(unmark(text))

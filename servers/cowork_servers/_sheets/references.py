"""Ranges and formulas in A1 notation, which online may leave the last row open, as in `A2:C`."""

import re
from dataclasses import replace

from cowork_servers._excel.areas import Area
from cowork_servers._excel.references import Change, Reference, rewritten
from cowork_servers._kit import ToolError

_OPEN = re.compile(r"\$?[A-Z]{1,3}\$?[0-9]+:\$?[A-Z]{1,3}", re.IGNORECASE)
_FAR_BELOW = "$1000000"
# One word that could not be taken for a cell, such as Q1, or for a truth.
_NEEDS_NO_QUOTES = re.compile(r"(?![A-Z]{1,3}[0-9]+$|TRUE$|FALSE$)[^\W\d]\w*", re.IGNORECASE)


class Written(Reference):
    """Quotes only where they are needed, so that a move and its undoing leave no trace."""

    def __str__(self) -> str:
        bare = _NEEDS_NO_QUOTES.fullmatch(self.sheet or "")
        return f"{self.sheet}!{self.target}" if bare else super().__str__()


def area_on(title: str, text: str) -> Area:
    """A range of the sheet `title`, with or without that name before it."""
    reference = Reference.parse(text.strip())
    if not reference.is_on(title, home=title):
        raise ToolError(f"The range {text[:100]} is not on the sheet {title!r}. Write it like B2.")
    target = reference.target
    return Area.parse(target + _FAR_BELOW if _OPEN.fullmatch(target) else target)


def followed(formula: str, change: Change) -> str:
    """The formula after `change` to each of its references. An open range stays open."""

    def either(old: Reference) -> Reference | None:
        if _OPEN.fullmatch(old.target):
            new = change(replace(old, target=old.target + _FAR_BELOW))
            new = new and replace(new, target=re.sub(r"\$[0-9]+$", "", new.target))
        else:
            new = change(old)
        return Written(new.sheet, new.target) if new and new != old else new

    return rewritten(formula, either)


def copied(text: str, down: int, across: int) -> str:
    """What a cell holds when it is copied that far."""
    if not text.startswith("=") or not (down or across):
        return text
    return followed(text, lambda reference: reference.copied(down, across))

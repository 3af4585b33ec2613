"""Text that a workbook can hold."""

import re
from collections.abc import Iterable
from itertools import count

from cowork_servers._kit import ToolError

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def storable(text: str, what: str, longest: int) -> str:
    if found := _NOT_XML.search(text):
        raise ToolError(f"{what} cannot hold the character U+{ord(found[0]):04X}. Leave it out.")
    if len(text) > longest:
        raise ToolError(f"{what} can hold {longest:,} characters, not {len(text):,}. Shorten it.")
    return text


def is_taken(name: str, taken: Iterable[str]) -> bool:
    return name.strip().casefold() in {each.strip().casefold() for each in taken}


def numbered(stem: str, taken: Iterable[str], first: int = 1) -> str:
    """`stem` with the lowest number that makes it a new name."""
    names = list(taken)
    return next(name for n in count(first) if not is_taken(name := f"{stem}{n}", names))

"""How characters look: fonts, sizes and colours as callers spell them."""

import re
from dataclasses import dataclass

from cowork_servers._kit import ToolError
from cowork_servers._word.markup import Element, put, storable

_COLORS = {
    "black": "000000",
    "blue": "0000FF",
    "gray": "808080",
    "green": "008000",
    "grey": "808080",
    "navy": "000080",
    "orange": "FFA500",
    "purple": "800080",
    "red": "FF0000",
    "white": "FFFFFF",
    "yellow": "FFFF00",
}


def rgb(color: str) -> str:
    if found := re.fullmatch("#?([0-9A-F]{6})", color.strip().upper()):
        return found[1]
    if named := _COLORS.get(color.strip().lower()):
        return named
    raise ToolError(
        f"{color[:50]!r} is not a colour. Give hex RGB such as 1F4E79, or: {', '.join(_COLORS)}."
    )


@dataclass(frozen=True)
class Font:
    """A change of formatting. What is None stays as it is."""

    name: str | None = None
    size: int | None = None
    bold: bool | None = None
    italic: bool | None = None
    color: str | None = None
    underline: bool | None = None

    def apply(self, target: Element) -> Element:
        """Format a run or a style."""
        if self.name:
            name = storable(self.name, 31)
            put(target, "rPr/rFonts", ascii=name, hAnsi=name, eastAsia=name, cs=name)
        if self.size is not None:
            if not 1 <= self.size <= 1638:
                raise ToolError("The font size must be from 1 to 1638 points.")
            put(target, "rPr/sz", val=2 * self.size)
        if self.bold is not None:
            put(target, "rPr/b", val=int(self.bold))
        if self.italic is not None:
            put(target, "rPr/i", val=int(self.italic))
        if self.color:
            put(target, "rPr/color", val=rgb(self.color))
        if self.underline is not None:
            put(target, "rPr/u", val="single" if self.underline else "none")
        return target

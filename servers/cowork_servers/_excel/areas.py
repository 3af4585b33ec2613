"""Rectangles of cells, and how they move when cells are inserted or deleted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from openpyxl.utils import column_index_from_string, get_column_letter

from cowork_servers._kit import ToolError

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384
MAX_CELLS = 200_000

Place = tuple[int, int]
"""A row and a column, counted from 1."""

_CORNER = re.compile(r"(?:(\$?)([A-Za-z]{1,3}))?(?:(\$?)([0-9]{1,7}))?")


class Corner(NamedTuple):
    """One end of a range as it is written. The ends of `A:C` have no row, of `1:3` no column."""

    row: int | None
    column: int | None
    row_lock: str = ""
    column_lock: str = ""

    def __str__(self) -> str:
        column = f"{self.column_lock}{get_column_letter(self.column)}" if self.column else ""
        return f"{column}{self.row_lock}{self.row or ''}"

    @property
    def on_grid(self) -> bool:
        return (self.row is None or 1 <= self.row <= LAST_ROW) and (
            self.column is None or 1 <= self.column <= LAST_COLUMN
        )


def corners_of(text: str) -> list[Corner]:
    """The one or two corners of `A1`, `$A$1:B2`, `A:C` or `1:3`. Anything else has none."""
    corners = []
    for part in text.split(":"):
        if not part or not (match := _CORNER.fullmatch(part)):
            return []
        column_lock, letters, row_lock, digits = match.groups("")
        column = column_index_from_string(letters) if letters else None
        corners.append(Corner(int(digits) if digits else None, column, row_lock, column_lock))
    kinds = {(corner.row is None, corner.column is None) for corner in corners}
    paired = len(corners) == 2 and len(kinds) == 1
    single = len(corners) == 1 and kinds == {(False, False)}
    return corners if (paired or single) and all(corner.on_grid for corner in corners) else []


@dataclass(frozen=True, order=True)
class Area:
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, start: str, end: str | None = None) -> "Area":
        """From two cells, or from `start` alone, which may itself be a range."""
        text = f"{start.strip()}:{end.strip()}" if end else start.strip()
        if not (corners := corners_of(text)):
            raise ToolError(
                f"{text[:100]!r} is not a cell or a range. Write it like B2 or B2:D9, "
                "between A1 and XFD1048576."
            )
        return cls.between(corners[0], corners[-1])

    @classmethod
    def between(cls, first: Corner, last: Corner) -> "Area":
        top, bottom = sorted((first.row or 1, last.row or LAST_ROW))
        left, right = sorted((first.column or 1, last.column or LAST_COLUMN))
        return cls(top, left, bottom, right)

    @classmethod
    def at(cls, place: Place, height: int = 1, width: int = 1) -> "Area":
        area = cls(*place, place[0] + height - 1, place[1] + width - 1)
        if area.bottom > LAST_ROW or area.right > LAST_COLUMN:
            raise ToolError("That would pass the sheet's edge, XFD1048576. Start nearer to A1.")
        return area

    def __str__(self) -> str:
        first = address(self.origin)
        return first if self.size == 1 else f"{first}:{address((self.bottom, self.right))}"

    def __contains__(self, place: Place) -> bool:
        return self.top <= place[0] <= self.bottom and self.left <= place[1] <= self.right

    def __and__(self, other: "Area") -> "Area | None":
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        left, right = max(self.left, other.left), min(self.right, other.right)
        return Area(top, left, bottom, right) if top <= bottom and left <= right else None

    @property
    def origin(self) -> Place:
        return self.top, self.left

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def places(self) -> Iterator[Place]:
        return ((row, column) for row in self.rows for column in self.columns)

    def moved(self, down: int, across: int) -> "Area":
        return Area(self.top + down, self.left + across, self.bottom + down, self.right + across)

    def transposed(self) -> "Area":
        return Area(self.left, self.top, self.right, self.bottom)

    def limited(self, most: int = MAX_CELLS) -> "Area":
        if self.size > most:
            raise ToolError(
                f"{self} has {self.size:,} cells. The limit is {most:,}: take a smaller range."
            )
        return self


def address(place: Place) -> str:
    return str(Corner(*place))


def place_of(cell: str) -> Place:
    if (area := Area.parse(cell)).size != 1:
        raise ToolError(f"{area} is a range. Give one cell, such as {address(area.origin)}.")
    return area.origin


@dataclass(frozen=True)
class Shift:
    """`block` is inserted or deleted, and the cells below it, or to its right, move."""

    block: Area
    vertical: bool
    inserts: bool

    @property
    def step(self) -> int:
        """How far the cells beyond the block move."""
        length = len(self._upright(self.block).rows)
        return length if self.inserts else -length

    def tears(self, area: Area) -> bool:
        """Whether one side of `area` would move while the other stays."""
        block, area = self._upright(self.block), self._upright(area)
        touched = area & Area(block.top, block.left, LAST_ROW, block.right)
        return touched is not None and touched.columns != area.columns

    def area(self, area: Area) -> Area | None:
        """Where `area` ends up, or None if it is gone. One that would be torn stays put."""
        block, old = self._upright(self.block), self._upright(area)
        last = LAST_ROW if self.vertical else LAST_COLUMN
        if old.left < block.left or old.right > block.right or len(old.rows) == last:
            return area
        top, bottom = old.top, old.bottom
        if top >= block.top:
            top = max(top + self.step, block.top)
        if bottom >= block.top:
            bottom = min(max(bottom + self.step, block.top - 1), last)
        return self._upright(Area(top, old.left, bottom, old.right)) if top <= bottom else None

    def place(self, place: Place) -> Place | None:
        moved = self.area(Area(*place, *place))
        return moved.origin if moved else None

    def pieces(self, area: Area) -> list[Area]:
        """`area`, cut so that no piece is torn."""
        if not self.tears(area):
            return [area]
        block, whole = self._upright(self.block), self._upright(area)
        bands = (1, block.left - 1), (block.left, block.right), (block.right + 1, LAST_ROW)
        cuts = (whole & Area(1, left, LAST_ROW, right) for left, right in bands)
        return [self._upright(cut) for cut in cuts if cut]

    def _upright(self, area: Area) -> Area:
        """Turn a sideways shift into a vertical one, or back."""
        return area if self.vertical else area.transposed()

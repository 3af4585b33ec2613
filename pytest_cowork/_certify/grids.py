"""Alterations of a table, whichever kind of file holds it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import spread
from pytest_cowork._certify.texts import damaged_texts
from pytest_cowork._grading.tables import Table
from pytest_cowork._grading.text import squash

Rows = list[list[Any]]

# Nobody would write the thousands of these apart.
_LABEL = re.compile(r"\b(id|code|number|no|year|код|номер|год)\b|#")


@dataclass(frozen=True)
class Variation:
    """`column` is empty for a change of whole rows."""

    column: str
    what: str
    rows: Rows
    harmless: bool = False


class Cells:
    """A grid as the solution left it. Its header is the first of its fullest rows."""

    def __init__(self, rows: Sequence[Sequence[object]], keys: Sequence[Table]) -> None:
        width = max(map(len, rows), default=0)
        self.rows: Rows = [[*row, *[None] * (width - len(row))] for row in rows]
        filled = [sum(cell not in (None, "") for cell in row) for row in self.rows]
        self._top = filled.index(max(filled)) if filled else 0
        self._header = [str(cell or "") for cell in self.rows[self._top]] if filled else []
        self._body = [at for at in range(self._top + 1, len(filled)) if filled[at]]
        self._columns = [at for at, name in enumerate(self._header) if name]
        # Whether order was asked for is the one thing that only the key can say.
        named = {squash(name) for name in self._header}
        self._ordered = next(
            (key for key in keys if key.order_by and {*map(squash, key.columns)} <= named), None
        )

    def damage(self) -> Iterator[Variation]:
        for row in range(self._top):
            for column, cell in enumerate(self.rows[row]):
                for what, text in damaged_texts(str(cell or ""), whole=False):
                    yield Variation("title", what, self._with({(row, column): text}))
        for column in self._columns:
            yield from self._column_damage(column)
        for row in (self._body[at] for at in spread(len(self._body), 2)):
            yield Variation("", f"row {row + 1} dropped", self.rows[:row] + self.rows[row + 1 :])
            yield Variation("", f"row {row + 1} doubled", [*self.rows, self.rows[row]])
        model = self.rows[self._body[-1]] if self._body else self._header
        invented = [cells.changed(cells.changed(cell, [0])) if cell else cell for cell in model]
        yield Variation("", "a row invented", [*self.rows, ["Invented", *invented[1:]]])
        if self._body:
            yield Variation("", "every row removed", self.rows[: self._top + 1])
        if (key := self._ordered) and len(
            {repr([r[c] for c in key.order_by]) for r in key.rows}
        ) > 1:
            yield Variation("", "rows reversed, though an order is asked for", self._reversed())

    def _column_damage(self, column: int) -> Iterator[Variation]:
        name, values = self._header[column], [self.rows[row][column] for row in self._body]
        for row in (self._body[at] for at in spread(len(self._body), 2)):
            old = self.rows[row][column]
            new = cells.changed(old, values)
            what = f"{old!s} changed to {new!s} in row {row + 1}"
            yield Variation(name, what, self._with({(row, column): new}))
        for row in self._body[1:]:
            first = self._body[0]
            one, other = self.rows[first][column], self.rows[row][column]
            rows = self._with({(first, column): other, (row, column): one})
            # If the two rows differ in nothing else, that only changes their order.
            if squash(str(one)) != squash(str(other)) and rows[first] != self.rows[row]:
                yield Variation(name, f"rows {first + 1} and {row + 1} swapped", rows)
                break

    def equivalents(self, *, layout: bool = True, formulas: bool = False) -> Iterator[Variation]:
        """Without `layout`, only the forms that need no place above or between the rows."""
        forms: dict[str, Rows] = {
            "other letter case": self._mapped(str, str.swapcase),
            "outer spaces": self._mapped(str, lambda text: f" {text}  "),
            "ё and е exchanged": self._mapped(str, cells.other_yo),
            "columns reversed": [row[::-1] for row in self.rows],
            **{what: self._respelled(*how) for what, how in cells.SPELLINGS.items()},
        }
        if not self._ordered:
            forms["rows reversed"] = self._reversed()
        if layout:
            blank = [None] * len(self._header)
            forms["a title above the header"] = [["Report", *blank[1:]], blank, *self.rows]
            forms["blank rows"] = [each for row in self.rows for each in (row, blank)]
        if formulas:
            forms["numbers as formulas"] = self._respelled(cells.as_number, lambda n: f"={n}*2/2")
        for what, rows in forms.items():
            if rows != self.rows:
                yield Variation("", what, rows, harmless=True)

    def _with(self, new: dict[tuple[int, int], object]) -> Rows:
        return [
            [new.get((row, column), cell) for column, cell in enumerate(line)]
            for row, line in enumerate(self.rows)
        ]

    def _mapped(self, kind: type, change: Callable[[Any], object]) -> Rows:
        return [[change(c) if c and isinstance(c, kind) else c for c in row] for row in self.rows]

    def _respelled(self, read: Callable[[object], Any], write: Callable[[Any], str]) -> Rows:
        columns = [at for at in self._columns if not _LABEL.search(squash(self._header[at]))]
        found = {(r, c): read(self.rows[r][c]) for r in self._body for c in columns}
        return self._with({at: write(value) for at, value in found.items() if value is not None})

    def _reversed(self) -> Rows:
        return self.rows[: self._top + 1] + self.rows[: self._top : -1]

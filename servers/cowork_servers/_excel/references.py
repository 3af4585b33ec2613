"""The references in a formula, and what each kind of edit does to one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import formualizer
from openpyxl.utils import quote_sheetname

from cowork_servers._excel.areas import Area, Corner, Shift, corners_of

BROKEN = "#REF!"

_SHEET = re.compile(r"(?:'((?:[^']|'')+)'|([^'!\[]+))!(.+)", re.DOTALL)
_THIS_ROW = re.compile(r"([^\[]*)\[@(?:(\[.+\])|(.+))\]")
_TABLE_COLUMN = re.compile(r"\[(?!#)((?:'.|[^\[\]'])+)\]", re.DOTALL)


@dataclass(frozen=True)
class Reference:
    """A range, a name or a part of a table, and the sheet that it is written with."""

    sheet: str | None
    target: str

    @classmethod
    def parse(cls, text: str) -> "Reference":
        if match := _SHEET.fullmatch(text):
            return cls(match[2] or match[1].replace("''", "'"), match[3])
        return cls(None, text)

    def __str__(self) -> str:
        return f"{quote_sheetname(self.sheet)}!{self.target}" if self.sheet else self.target

    @property
    def table(self) -> str:
        """The name before any brackets."""
        return self.target.partition("[")[0]

    def is_on(self, title: str, home: str | None = None) -> bool:
        """Whether it points to the sheet `title`, when written on the sheet `home`."""
        return (self.sheet or home or "").casefold() == title.casefold()

    def shifted(self, shift: Shift) -> "Reference | None":
        if not (corners := corners_of(self.target)):
            return self
        old = Area.between(corners[0], corners[-1])
        if (new := shift.area(old)) is None:
            return None
        ends = zip(corners, (new.origin, (new.bottom, new.right)), strict=False)
        moved = [c._replace(row=c.row and y, column=c.column and x) for c, (y, x) in ends]
        return self if new == old else self._over(moved)

    def copied(self, down: int, across: int) -> "Reference | None":
        """As it reads in a formula that was copied that far."""
        moved = [
            corner._replace(
                row=corner.row and corner.row + (0 if corner.row_lock else down),
                column=corner.column and corner.column + (0 if corner.column_lock else across),
            )
            for corner in corners_of(self.target)
        ]
        if not all(corner.on_grid for corner in moved):
            return None
        return self._over(moved).ordered() if moved else self

    def ordered(self) -> "Reference":
        """From top left to bottom right, as Excel stores a range typed the other way round."""
        if len(corners := corners_of(self.target)) != 2:
            return self
        rows = sorted(corners, key=lambda corner: corner.row or 0)
        columns = sorted(corners, key=lambda corner: corner.column or 0)
        ends = zip(rows, columns, strict=True)
        return self._over([Corner(y.row, x.column, y.row_lock, x.column_lock) for y, x in ends])

    def within(self, table: str) -> "Reference":
        """In full: a file knows `[@Price]` in the table Sales as `Sales[[#This Row],[Price]]`."""
        target = self.target
        if match := _THIS_ROW.fullmatch(target):
            target = f"{match[1]}[[#This Row],{match[2] or f'[{match[3]}]'}]"
        if target.startswith("[") and target.endswith("]"):
            target = table + target
        return replace(self, target=target)

    def with_sheet_renamed(self, old: str, new: str) -> "Reference":
        # A reference across sheets names two: First:Last!A1.
        names = self.sheet.split(":") if self.sheet else []
        renamed = [new if name.casefold() == old.casefold() else name for name in names]
        return replace(self, sheet=":".join(renamed) or None)

    def with_columns_renamed(self, names: Mapping[str, str | None]) -> "Reference | None":
        """`names` maps a table's case-folded column names to new ones, or to None if deleted."""
        target = self.target
        for match in reversed(list(_TABLE_COLUMN.finditer(target))):
            if (old := re.sub("'(.)", r"\1", match[1]).casefold()) in names:
                if (new := names[old]) is None:
                    return None
                escaped = re.sub(r"[\[\]#'@]", r"'\g<0>", new)
                target = target[: match.start(1)] + escaped + target[match.end(1) :]
        return replace(self, target=target)

    def _over(self, corners: list[Corner]) -> "Reference":
        return replace(self, target=":".join(map(str, corners)))


Change = Callable[[Reference], Reference | None]
"""What becomes of a reference. None breaks it."""


def tokens_of(formula: str) -> list[formualizer.Token]:
    return formualizer.tokenize(formula).tokens()


def rewritten(formula: str, change: Change) -> str:
    """`formula`, with or without its "=", after `change`. One that cannot be read stays as is."""
    body = formula.removeprefix("=")
    try:
        tokens = tokens_of(f"={body}")
    except formualizer.TokenizerError:
        return formula
    parts = []
    for token in tokens:
        text = token.value
        if token.subtype == formualizer.TokenSubType.Range:
            old = Reference.parse(text)
            if (new := change(old)) != old:
                text = str(new or BROKEN)
        parts.append(text)
    return formula.removesuffix(body) + "".join(parts)

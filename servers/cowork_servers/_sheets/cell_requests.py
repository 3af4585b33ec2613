"""The requests of `batch_update` about cells, as Google's API has them."""

import re
from datetime import date, time
from typing import Annotated, Any, Literal

from openpyxl.utils.datetime import to_excel
from pydantic import Field

from cowork_db import Row
from cowork_servers._excel.areas import Area, Place
from cowork_servers._kit import Shape, ToolError, folded, to_json
from cowork_servers._sheets import masks
from cowork_servers._sheets.book import MAX_CELLS, MAX_TEXT, Book, Sheet
from cowork_servers._sheets.calculation import Values
from cowork_servers._sheets.references import copied
from cowork_servers._sheets.sheet_requests import Index, Request
from cowork_servers._sheets.values import Cell, literal, typed

_SETTABLE = ("userEnteredValue", "userEnteredFormat")
_LONGEST_FORMAT = 2000


class GridRange(Shape):
    """Counted from 0, without its ends. A side that is left out is the sheet's."""

    sheetId: int
    startRowIndex: Index = 0
    endRowIndex: Index = 10**6
    startColumnIndex: Index = 0
    endColumnIndex: Index = 10**6

    def on(self, book: Book) -> tuple[Sheet, Area]:
        sheet = book.numbered(self.sheetId)
        top, left = self.startRowIndex + 1, self.startColumnIndex + 1
        if area := sheet.grid & Area(top, left, self.endRowIndex, self.endColumnIndex):
            return sheet, area
        raise ToolError(f"The range holds no cell of {sheet.grid}. Its end indexes are exclusive.")


class GridCoordinate(Shape):
    sheetId: int
    rowIndex: Index = 0
    columnIndex: Index = 0


class ExtendedValue(Shape):
    stringValue: str | None = None
    numberValue: int | float | None = None
    boolValue: bool | None = None
    formulaValue: Annotated[str, Field(pattern="^=")] | None = None

    @property
    def text(self) -> str:
        if self.stringValue is not None:
            return literal(self.stringValue)
        others = self.formulaValue, self.numberValue, self.boolValue
        return next((str(value) for value in others if value is not None), "")


class CellData(Shape):
    userEnteredValue: ExtendedValue = Field(default_factory=ExtendedValue)
    userEnteredFormat: dict[str, Any] | None = None

    def set_on(
        self, sheet: Sheet, place: Place, mask: list[masks.Path], moved: Place = (0, 0)
    ) -> None:
        old, name = sheet.at(place), "userEnteredFormat"
        sets_value = any(path[0] == "userEnteredValue" for path in mask)
        text = copied(self.userEnteredValue.text, *moved) if sets_value else old.text
        look = masks.applied({name: old.format}, {name: self.userEnteredFormat}, mask).get(name)
        if look and len(to_json(look)) > _LONGEST_FORMAT:
            raise ToolError(f"A cell's format may take {_LONGEST_FORMAT:,} characters of JSON.")
        if (new := Cell(text, look)) != old:
            sheet.put(place, new)


class RowData(Shape):
    values: list[CellData] = Field(default_factory=list)


class RepeatCell(Request):
    range: GridRange
    cell: CellData = Field(default_factory=CellData)
    fields: str

    def apply(self, book: Book) -> None:
        (sheet, area), mask = self.range.on(book), masks.paths(self.fields, _SETTABLE)
        for row, column in area.limited(MAX_CELLS).places():
            self.cell.set_on(sheet, (row, column), mask, (row - area.top, column - area.left))


class UpdateCells(Request):
    """With `range`, what the rows do not cover is cleared."""

    rows: list[RowData] = Field(default_factory=list)
    fields: str
    start: GridCoordinate | None = None
    range: GridRange | None = None

    def apply(self, book: Book) -> None:
        if self.range and not self.start:
            sheet, area = self.range.on(book)
            cells = _placed(self.rows, area.origin)
            if not all(place in area for place in cells):
                raise ToolError(f"The rows do not fit into {area}. Widen it, or give start.")
            cells = dict.fromkeys(filter(area.__contains__, sheet.cells), CellData()) | cells
        elif self.start and not self.range:
            sheet = book.numbered(self.start.sheetId)
            cells = _placed(self.rows, (self.start.rowIndex + 1, self.start.columnIndex + 1))
        else:
            raise ToolError("Give either start or range.")
        _set(sheet, cells, self.fields)


class AppendCells(Request):
    sheetId: int
    rows: list[RowData]
    fields: str

    def apply(self, book: Book) -> None:
        sheet = book.numbered(self.sheetId)
        last = max((row for (row, _), cell in sheet.cells.items() if cell.text), default=0)
        _set(sheet, _placed(self.rows, (last + 1, 1)), self.fields)


class SortSpec(Shape):
    dimensionIndex: Index = 0
    sortOrder: Literal["ASCENDING", "DESCENDING"] = "ASCENDING"


class SortRange(Request):
    range: GridRange
    sortSpecs: Annotated[list[SortSpec], Field(min_length=1, max_length=20)]

    def apply(self, book: Book) -> None:
        sheet, area = self.range.on(book)
        values, order = book.calculate()[sheet.title], list(area.rows)
        for spec in reversed(self.sortSpecs):
            if (column := spec.dimensionIndex + 1) not in area.columns:
                raise ToolError(f"dimensionIndex counts from column A, and must lie in {area}.")
            keys = {row: key for row in order if (key := _rank(sheet, (row, column), values))}
            filled = sorted(keys, key=keys.__getitem__, reverse=spec.sortOrder == "DESCENDING")
            order = filled + [row for row in order if row not in keys]
        target = dict(zip(order, area.rows, strict=True))
        taken = {place: sheet.cells.pop(place) for place in list(sheet.cells) if place in area}
        for (row, column), cell in taken.items():
            text = copied(cell.text, target[row] - row, 0)
            sheet.cells[target[row], column] = Cell(text, cell.format)


class FindReplace(Request):
    find: Annotated[str, Field(min_length=1, max_length=MAX_TEXT)]
    replacement: Annotated[str, Field(max_length=1000)] = ""
    matchCase: bool = False
    matchEntireCell: bool = False
    includeFormulas: bool = False
    searchByRegex: Literal[False] = False
    range: GridRange | None = None
    sheetId: int | None = None
    allSheets: bool = False

    def apply(self, book: Book) -> Row:
        sought = rf"\A{re.escape(self.find)}\Z" if self.matchEntireCell else re.escape(self.find)
        pattern = re.compile(sought, 0 if self.matchCase else re.IGNORECASE)
        counts = []
        for sheet, area in self._scope(book):
            for place, cell in list(sheet.cells.items()):
                if place in area and (self.includeFormulas or not cell.is_formula):
                    old = cell.text.removeprefix(cell.mark)
                    text, count = pattern.subn(lambda _: self.replacement, old)
                    if count:
                        sheet.enter(place, text and cell.mark + text)
                        counts.append(count)
        return {"valuesChanged": len(counts), "occurrencesChanged": sum(counts)}

    def _scope(self, book: Book) -> list[tuple[Sheet, Area]]:
        if sum([self.range is not None, self.sheetId is not None, self.allSheets]) != 1:
            raise ToolError("Give one of range, sheetId and allSheets.")
        if self.range:
            return [self.range.on(book)]
        sheets = book.sheets if self.sheetId is None else [book.numbered(self.sheetId)]
        return [(sheet, sheet.grid) for sheet in sheets]


def _placed(rows: list[RowData], origin: Place) -> dict[Place, CellData]:
    return {
        (row, column): cell
        for row, line in enumerate(rows, origin[0])
        for column, cell in enumerate(line.values, origin[1])
    }


def _set(sheet: Sheet, cells: dict[Place, CellData], fields: str) -> None:
    mask = masks.paths(fields, _SETTABLE)
    for place, cell in cells.items():
        cell.set_on(sheet, place, mask)


def _rank(sheet: Sheet, place: Place, values: Values) -> tuple[int, float, str] | None:
    """Numbers and dates sort before text, and text before truths. A blank has no rank."""
    cell = sheet.at(place)
    value = typed(cell.text) if cell.text and not cell.is_formula else values.get(place, "")
    if isinstance(value, str):
        return (1, 0, folded(value)) if value else None
    if isinstance(value, date | time):
        return 0, to_excel(value), ""  # type: ignore[no-untyped-call]
    return 2 if isinstance(value, bool) else 0, value, ""

"""A spreadsheet, read whole, changed in memory and saved as the rows that differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import StringConstraints

from cowork_db import Row
from cowork_servers._excel.areas import Area, Place, address
from cowork_servers._kit import Context, Table, ToolError, choose, equal, not_found, to_json
from cowork_servers._sheets.calculation import Error, Values, calculate, require_calculable
from cowork_servers._sheets.values import Cell, Cells, place_of

SPREADSHEETS = Table("gsheet.spreadsheets", "spreadsheet")
SHEETS = Table("gsheet.sheets", "sheet")

MAX_SHEETS = 200
MAX_ROWS = 100_000
MAX_COLUMNS = 1000
MAX_GRID = 1_000_000
MAX_CELLS = 100_000
MAX_TEXT = 50_000
_LISTED_ERRORS = 10

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255)]

_DELETE = """
    DELETE FROM gsheet.cells WHERE spreadsheet_id = %s AND sheet_id = %s
       AND (row_index, col_index) IN (SELECT * FROM unnest(%s::integer[], %s::integer[]))
"""
_UPSERT = """
    INSERT INTO gsheet.cells (spreadsheet_id, sheet_id, row_index, col_index,
                              value, formatted_value, formula, cell_format)
    SELECT %s, %s, y, x, entry, entry, CASE WHEN starts_with(entry, '=') THEN entry END, look
    FROM jsonb_to_recordset(%s::jsonb) AS cell (y integer, x integer, entry text, look jsonb)
    ON CONFLICT (spreadsheet_id, sheet_id, row_index, col_index) DO UPDATE
    SET (value, formatted_value, formula, cell_format) =
        (excluded.value, excluded.formatted_value, excluded.formula, excluded.cell_format)
"""


@dataclass(eq=False)
class Sheet:
    stored: Row
    title: str
    rows: int
    columns: int
    looks: Row
    cells: Cells = field(default_factory=dict)
    saved: Cells = field(default_factory=dict)

    @classmethod
    def of(cls, row: Row) -> "Sheet":
        size = row["row_count"] or 1000, row["column_count"] or 26
        return cls(row, row["title"], *size, row.get("looks") or {})

    @property
    def id(self) -> int:
        return int(self.stored["id"])

    @property
    def grid(self) -> Area:
        return Area(1, 1, self.rows, self.columns)

    def resize(self, rows: int, columns: int) -> None:
        if not (0 < rows <= MAX_ROWS and 0 < columns <= MAX_COLUMNS and rows * columns <= MAX_GRID):
            raise ToolError(
                f"A sheet cannot have {rows:,} rows and {columns:,} columns. It has 1 to "
                f"{MAX_ROWS:,} rows, 1 to {MAX_COLUMNS:,} columns and {MAX_GRID:,} cells at most."
            )
        self.rows, self.columns = rows, columns

    def put(self, place: Place, cell: Cell) -> None:
        """The grid grows to hold the cell."""
        if len(cell.text) > MAX_TEXT:
            raise ToolError(f"A cell holds {MAX_TEXT:,} characters, not {len(cell.text):,}.")
        if cell.is_formula and cell.text != self.at(place).text:
            require_calculable(cell.text)
        if place[0] > self.rows or place[1] > self.columns:
            self.resize(max(self.rows, place[0]), max(self.columns, place[1]))
        self.cells[place] = cell
        _require_few(len(self.cells))

    def at(self, place: Place) -> Cell:
        return self.cells.get(place) or Cell()

    def enter(self, place: Place, text: str) -> None:
        """The cell keeps its format."""
        self.put(place, replace(self.at(place), text=text))


class Book:
    def __init__(self, context: Context, spreadsheet_id: str) -> None:
        self._context = context
        self.row = SPREADSHEETS.get(context, spreadsheet_id)
        self.id: str = self.row["id"]
        self.title: str = self.row["title"]
        rows = SHEETS.select(context, equal("spreadsheet_id", self.id), order=["index"])
        self.sheets = [Sheet.of(row) for row in rows]
        self._order = list(self.sheets)
        by_id = {sheet.id: sheet for sheet in self.sheets}
        query = "SELECT * FROM gsheet.cells WHERE spreadsheet_id = %s AND sheet_id = ANY(%s)"
        for row in context.db.execute(query, [self.id, list(by_id)]):
            sheet, place = by_id[row["sheet_id"]], place_of(row)
            sheet.cells[place] = sheet.saved[place] = Cell.of(row)
            sheet.rows, sheet.columns = max(sheet.rows, place[0]), max(sheet.columns, place[1])

    def sheet(self, title: str) -> Sheet:
        title = choose("sheet", title, (sheet.title for sheet in self.sheets))
        return next(sheet for sheet in self.sheets if sheet.title == title)

    def numbered(self, sheet_id: int) -> Sheet:
        for sheet in self.sheets:
            if sheet.id == sheet_id:
                return sheet
        raise not_found("sheetId", sheet_id, (f"{s.id} ({s.title})" for s in self.sheets))

    def is_free(self, title: str) -> bool:
        return all(sheet.title.casefold() != title.casefold() for sheet in self.sheets)

    def require_free(self, title: str) -> None:
        if not self.is_free(title):
            raise ToolError(f"There is a sheet {title!r} already. Choose another name.")

    def add(self, title: str) -> Sheet:
        self.require_free(title)
        if len(self.sheets) >= MAX_SHEETS:
            raise ToolError(f"A spreadsheet may have {MAX_SHEETS} sheets at most.")
        index = max((sheet.stored["index"] or 0 for sheet in self._order), default=-1) + 1
        size = {"index": index, "row_count": 1000, "column_count": 26}
        row = SHEETS.insert(self._context, {"spreadsheet_id": self.id, "title": title, **size})
        self.sheets.append(sheet := Sheet.of(row))
        self._order.append(sheet)
        return sheet

    def properties(self, sheet: Sheet) -> dict[str, Any]:
        """As Google's API has them."""
        size = {"rowCount": sheet.rows, "columnCount": sheet.columns}
        grid = size | sheet.looks.get("gridProperties", {})
        own = {"sheetId": sheet.id, "title": sheet.title, "index": self.sheets.index(sheet)}
        return own | sheet.looks | {"gridProperties": grid}

    @cached_property
    def values(self) -> dict[str, Values]:
        """Calculated once, so not to be asked for before the last change."""
        return self.calculate()

    def calculate(self) -> dict[str, Values]:
        return calculate({sheet.title: sheet.cells for sheet in self.sheets}, self._context.now)

    def save(self, result: Mapping[str, Any]) -> dict[str, Any]:
        """Returns a tool's `result`, with the cells whose formulas now fail."""
        _require_few(sum(len(sheet.cells) for sheet in self.sheets))
        errors = [
            f"{title}!{address(place)}: {value}"
            for title, values in self.values.items()
            for place, value in sorted(values.items())
            if isinstance(value, Error)
        ]
        for sheet in self._order:
            if sheet in self.sheets:
                self._save_properties(sheet)
                self._save_cells(sheet)
            else:
                SHEETS.delete(self._context, sheet.id)
        stamp = {"title": self.title, "updated_at": self._context.now}
        SPREADSHEETS.update(self._context, self.id, stamp)
        failing = {"errorCount": len(errors), "errors": errors[:_LISTED_ERRORS]} if errors else {}
        return {"spreadsheetId": self.id, **result, **failing}

    def _save_properties(self, sheet: Sheet) -> None:
        columns = {"title": sheet.title, "row_count": sheet.rows, "column_count": sheet.columns}
        if self.sheets != self._order:
            columns["index"] = self.sheets.index(sheet)
        if sheet.looks and "looks" not in sheet.stored:
            raise ToolError("This database cannot store frozen rows, gridlines or tab colours.")
        looks = sheet.looks or None
        if looks != sheet.stored.get("looks") or not columns.items() <= sheet.stored.items():
            SHEETS.update(self._context, sheet.id, columns, looks=looks)

    def _save_cells(self, sheet: Sheet) -> None:
        if gone := sorted(sheet.saved.keys() - sheet.cells.keys()):
            places = [row - 1 for row, _ in gone], [column - 1 for _, column in gone]
            self._context.db.execute(_DELETE, [self.id, sheet.id, *places])
        changed = [
            {"y": row - 1, "x": column - 1, "entry": cell.text, "look": cell.format}
            for (row, column), cell in sorted(sheet.cells.items())
            if cell != sheet.saved.get((row, column))
        ]
        if changed:
            self._context.db.execute(_UPSERT, [self.id, sheet.id, to_json(changed)])


def _require_few(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ToolError(f"A spreadsheet may have {MAX_CELLS:,} filled or formatted cells at most.")

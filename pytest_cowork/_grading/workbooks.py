"""The check of a sheet in a workbook."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.worksheet.formula import ArrayFormula

from cowork_servers._kit import ToolError
from cowork_servers._kit.office import opening
from pytest_cowork._errors import Fault
from pytest_cowork._grading.check import FileCheck
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.formulas import cell_name, recalculate, unsupported_function
from pytest_cowork._grading.tables import MAX_CELLS, MAX_ROWS, Grid, Names, Rows, Table
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Percentage, Value, show

_LAST_COLUMN = 16_384
# In a number format, a quoted or escaped sign is shown and does nothing.
_LITERAL = re.compile(r'"[^"]*"|\\.')

Cells = dict[tuple[int, int], object]
"""The cells that hold something, by row and column counted from 1."""


class Formula(str):
    """A cell's formula, as opposed to text that begins with an equals sign."""


@dataclass(frozen=True)
class Uncalculated:
    """The result of a formula that is valid, but beyond the engine."""

    function: str


class Sheet(FileCheck):
    """A sheet of an .xlsx file holds exactly these rows, under a header of their column names.

    `key` names the columns that tell rows apart, so that a wrong cell is reported as such. With
    `order_by` the rows must be in the order given, though those equal in these columns may stand
    either way. `columns` picks the columns to expect, and is needed when there are no rows. Columns
    in `free` must be there but may hold anything.
    """

    def __init__(
        self,
        path: str,
        sheet: str,
        rows: Rows,
        *,
        key: Names = (),
        order_by: Names = (),
        columns: Names = (),
        free: Names = (),
    ) -> None:
        super().__init__(path, f", sheet {sheet}")
        self._sheet = sheet
        self._table = Table(rows, key, order_by, columns, free)

    def _values(self) -> list[Value]:
        return self._table.values()

    def _names(self) -> list[str]:
        return [self._path, self._sheet, *self._table.header]

    def _judge(self, evidence: Evidence) -> Judgement:
        evidence._accept_file(self._path, self._sheet)
        sheets = evidence._parse(self._path, read_values)
        name = next((name for name in sheets if squash(name) == squash(self._sheet)), None)
        if name is None:
            return Judgement.of([Finding("sheets", show(self._sheet), show(list(sheets)))])
        for place, value in sheets[name].items():
            if isinstance(value, Uncalculated):
                raise Fault(
                    "formula_engine",
                    f"{cell_name(name, *place)} of {self._path} depends on {value.function}, "
                    "a valid function that the formula engine cannot calculate.",
                )
        if hidden := self._newly_hidden(name, sheets[name], evidence):
            return Judgement.of([Finding(cell_name(name, *hidden), "it visible", "it hidden")])
        return self._table.judge(grid_of(name, sheets[name]), evidence._zone)

    def _newly_hidden(self, sheet: str, cells: Cells, evidence: Evidence) -> tuple[int, int] | None:
        """A cell that a reader cannot see, unless the input file hid that row or column too."""
        hidden = evidence._parse(self._path, _read_hidden)[sheet]
        if hidden and (original := evidence._start.files.get(self._path)):
            hidden = hidden - _read_hidden(self._path, original, evidence._start.now).get(
                sheet, set()
            )
        places = ((r, c) for r, c in cells if not hidden.isdisjoint([(0, 0), (r, 0), (0, c)]))
        return next(places, None)


def read_values(path: str, data: bytes, now: datetime) -> dict[str, Cells]:
    """Each sheet's cells, with every formula calculated."""
    entries = read_entries(path, data)
    formulas = {
        (sheet, *place): str(entry)
        for sheet, cells in entries.items()
        for place, entry in cells.items()
        if isinstance(entry, Formula)
    }
    if not formulas:
        return entries
    values = _read(path, recalculate(path, data, formulas, now), results=True)
    beyond = {
        place: n for place, formula in formulas.items() if (n := unsupported_function(formula))
    }
    for sheet, row, column in formulas if beyond else ():
        if (sheet, row, column) in beyond or values[sheet].get((row, column)) == "#NAME?":
            function = beyond.get((sheet, row, column)) or next(iter(beyond.values()))
            values[sheet][row, column] = Uncalculated(function)
    return values


def read_entries(path: str, data: bytes) -> dict[str, Cells]:
    """Each sheet's cells as they were typed."""
    return _read(path, data, results=False)


@contextmanager
def _sheets(path: str, data: bytes, results: bool) -> Iterator[list[Any]]:
    # openpyxl warns of each feature that it would lose on saving, which is nothing to a reader.
    with opening(path, data, "workbook") as file, warnings.catch_warnings(action="ignore"):
        yield openpyxl.load_workbook(file, read_only=True, data_only=results).worksheets


def _read(path: str, data: bytes, results: bool) -> dict[str, Cells]:
    book: dict[str, Cells] = {}
    seen = 0
    with _sheets(path, data, results) as sheets:
        for sheet in sheets:
            cells = book[sheet.title] = {}
            # The stored dimensions may be wrong, or absurd.
            sheet.reset_dimensions()
            for number, row in enumerate(sheet.iter_rows(), 1):
                seen += len(row) or 1
                if number > MAX_ROWS or seen > MAX_CELLS:
                    raise ToolError(
                        f"{path} has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells."
                    )
                for column, cell in enumerate(row, 1):
                    if cell.value is not None:
                        cells[number, column] = _value(cell)
    return book


def _read_hidden(path: str, data: bytes, now: datetime) -> dict[str, set[tuple[int, int]]]:
    """Each sheet's hidden places, as a row and a column in which 0 stands for all."""
    with _sheets(path, data, results=False) as sheets:
        return {sheet.title: set(_hidden(sheet)) for sheet in sheets}


def _hidden(sheet: Any) -> Iterator[tuple[int, int]]:
    if sheet.sheet_state != "visible":
        yield 0, 0
    # A sheet that is opened read-only has no `row_dimensions`.
    with sheet._get_source() as source:
        number = 0
        for _, line in etree.iterparse(source, tag=("{*}row", "{*}col")):
            hidden = line.get("hidden") in ("1", "true")
            if line.tag.endswith("row"):
                number = int(line.get("r", number + 1))
                yield from [(number, 0)] * hidden
            elif hidden:
                last = min(int(line.attrib["max"]), _LAST_COLUMN)
                yield from ((0, at) for at in range(max(1, int(line.attrib["min"])), last + 1))
            line.clear()


def _value(cell: Any) -> object:
    if cell.data_type == "f":
        return Formula(cell.value.text if isinstance(cell.value, ArrayFormula) else cell.value)
    if cell.data_type == "n" and shows_percent(cell.number_format):
        return Percentage(cell.value)
    return cell.value


def shows_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


def grid_of(sheet: str, cells: Cells) -> Grid:
    rows: list[list[object]] = [[] for _ in range(max((row for row, _ in cells), default=0))]
    for (row, column), value in cells.items():
        rows[row - 1] += [None] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = value
    return Grid(rows, lambda row, column: cell_name(sheet, row + 1, column + 1))

"""The check of a sheet in a workbook."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import openpyxl
from openpyxl.worksheet.formula import ArrayFormula

from cowork_servers._kit import ToolError
from cowork_servers._kit.office import opening
from pytest_cowork._errors import Fault
from pytest_cowork._grading.check import FileCheck
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.formulas import cell_name, recalculate, unsupported_function
from pytest_cowork._grading.tables import MAX_ROWS, Grid, Names, Rows, Table
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Percentage, Value, show

MAX_CELLS = 1_000_000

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
        return [self._path, self._sheet, *self._table.columns, *self._table.free]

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
        return self._table.judge(_grid(name, sheets[name]), evidence._start.now.tzinfo)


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


def _read(path: str, data: bytes, results: bool) -> dict[str, Cells]:
    # openpyxl warns of each feature that it would lose on saving, which is nothing to a reader.
    with opening(path, data, "workbook") as file, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file, read_only=True, data_only=results)
        return {sheet.title: dict(_cells(path, sheet)) for sheet in book.worksheets}


def _cells(path: str, sheet: Any) -> Iterator[tuple[tuple[int, int], object]]:
    # The stored dimensions may be wrong, or absurd.
    sheet.reset_dimensions()
    seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row)
        if number > MAX_ROWS or seen > MAX_CELLS:
            raise ToolError(
                f"the sheet {sheet.title!r} of {path} has more than {MAX_ROWS:,} rows or "
                f"{MAX_CELLS:,} cells."
            )
        for column, cell in enumerate(row, 1):
            if cell.value is not None:
                yield (number, column), _value(cell)


def _value(cell: Any) -> object:
    if cell.data_type == "f":
        return Formula(cell.value.text if isinstance(cell.value, ArrayFormula) else cell.value)
    if cell.data_type == "n" and "%" in cell.number_format:
        return Percentage(cell.value)
    return cell.value


def _grid(sheet: str, cells: Cells) -> Grid:
    rows: list[list[object]] = [[] for _ in range(max((row for row, _ in cells), default=0))]
    for (row, column), value in cells.items():
        rows[row - 1] += [None] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = value
    return Grid(rows, lambda row, column: cell_name(sheet, row + 1, column + 1))

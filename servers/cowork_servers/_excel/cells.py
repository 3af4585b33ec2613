"""What a cell holds."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

from openpyxl.cell import Cell, MergedCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area, Place, address
from cowork_servers._excel.internals import cells_of
from cowork_servers._excel.references import Change, rewritten
from cowork_servers._excel.text import storable
from cowork_servers._kit import ToolError

Value = str | int | float | bool | date | time | timedelta | None

_LONGEST = 32_767


def value_of(cell: Cell | MergedCell) -> Value:
    """The value as the cell's format means it: a number shown as a date is a date."""
    value: Any = cell.value
    if isinstance(value, CellRichText):
        return str(value)
    if cell.data_type == "n" and value is not None and is_date_format(cell.number_format):
        with suppress(OverflowError, ValueError):
            elapsed = is_timedelta_format(cell.number_format)
            value = from_excel(value, cell.parent.parent.epoch, elapsed)  # type: ignore[union-attr]
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return value  # type: ignore[no-any-return]


def formula_of(cell: Cell | MergedCell) -> str | None:
    value: object = cell.value
    if isinstance(value, ArrayFormula):
        return value.text
    return value if cell.data_type == "f" and isinstance(value, str) else None


def rewrite_cell(cell: Cell | MergedCell, change: Change) -> None:
    if isinstance(cell, Cell) and (formula := formula_of(cell)):
        new, old = rewritten(formula, change), cell.value
        cell.value = ArrayFormula(old.ref, new) if isinstance(old, ArrayFormula) else new


def writable(sheet: Worksheet, place: Place) -> Cell:
    cell: Cell | MergedCell = sheet.cell(*place)
    if isinstance(cell, MergedCell):
        merged = next(area for area in merged_areas(sheet) if place in area)
        raise ToolError(
            f"{address(place)} is inside the merged range {merged}. "
            f"Write to {address(merged.origin)}, or unmerge the range."
        )
    return cell


def put(sheet: Worksheet, place: Place, value: Value) -> None:
    """Store a constant. Text stays text whatever it looks like, and empty text clears."""
    if value is None or value == "":
        if isinstance(cell := cells_of(sheet).get(place), Cell):
            cell.value = None
        return
    cell = writable(sheet, place)
    if isinstance(value, str):
        cell.value = storable(value, f"The cell {address(place)}", _LONGEST)
        cell.data_type = "s"
        return
    # Past these a file would hold another number than the one given.
    if isinstance(value, int | float) and not abs(value) < (
        1e308 if type(value) is float else 2**53
    ):
        raise ToolError(
            f"The number for {address(place)} is too long for a cell. Write it as text."
        )
    cell.value = value


def used_area(sheet: Worksheet) -> Area | None:
    """The smallest area that holds every value."""
    places = [place for place, cell in cells_of(sheet).items() if cell.value is not None]
    if not places:
        return None
    rows, columns = zip(*places, strict=True)
    return Area(min(rows), min(columns), max(rows), max(columns))


def merged_areas(sheet: Worksheet) -> list[Area]:
    return sorted(Area.parse(merged.coord) for merged in sheet.merged_cells.ranges)


def array_areas(sheet: Worksheet) -> list[Area]:
    """Where array formulas of a fixed size put their results."""
    values: list[object] = [cell.value for cell in cells_of(sheet).values()]
    return [Area.parse(value.ref or "") for value in values if isinstance(value, ArrayFormula)]


def require_whole_arrays(sheet: Worksheet, area: Area) -> None:
    """The next calculation would undo a change to part of an array."""
    for array in array_areas(sheet):
        if array & area not in (None, array):
            raise ToolError(f"That would change part of the array formula in {array}. Take it all.")

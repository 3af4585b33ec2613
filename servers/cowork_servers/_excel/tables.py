"""Keeping tables valid. Excel rejects a file whose table disagrees with its header cells."""

import re
from collections.abc import Mapping

from openpyxl import Workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table, TableColumn
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area, Place, Shift, address
from cowork_servers._excel.cells import put, rewrite_cell, value_of, writable
from cowork_servers._excel.dependents import rewrite_workbook
from cowork_servers._excel.internals import cells_of
from cowork_servers._excel.references import Reference
from cowork_servers._excel.text import is_taken, numbered, storable
from cowork_servers._kit import ToolError


def names_in(workbook: Workbook) -> list[str]:
    """Tables and defined names share one namespace."""
    sheets = workbook.worksheets
    return [*workbook.defined_names, *(n for s in sheets for n in (*s.tables, *s.defined_names))]


def table_at(sheet: Worksheet, place: Place) -> str:
    return next((t.displayName for t in sheet.tables.values() if place in Area.parse(t.ref)), "")


def require_no_table(sheet: Worksheet, area: Area) -> None:
    for table in sheet.tables.values():
        if area & Area.parse(table.ref):
            raise ToolError(
                f"{area} overlaps the table {table.displayName} at {table.ref}. "
                "Choose cells outside it."
            )


def settle_tables(workbook: Workbook) -> None:
    """Make each table agree with its cells. Formulas follow a column whose header changed."""
    for sheet in workbook.worksheets:
        for table in sheet.tables.values():
            _settle_formulas(sheet, table)
            if table.headerRowCount and (renamed := _name_columns(sheet, table)):
                _rename_in_formulas(workbook, table, renamed)


def forget_table(workbook: Workbook, table: Table) -> None:
    """Break the references to a table that is being deleted."""
    rewrite_workbook(workbook, lambda _, each: None if _refers(each, table) else each)


def shift_tables(workbook: Workbook, sheet: Worksheet, shift: Shift) -> None:
    """To be called once the cells have moved."""
    for table in list(sheet.tables.values()):
        old = Area.parse(table.ref)
        if (new := shift.area(old)) is None:
            del sheet.tables[table.name]
            forget_table(workbook, table)
        elif new != old:
            if shift.vertical:
                new = _resize_rows(sheet, table, shift, new)
            else:
                _resize_columns(workbook, table, shift, new)
            table.ref, table.sortState = str(new), None
            if table.autoFilter:
                body = Area(new.top, new.left, new.bottom - (table.totalsRowCount or 0), new.right)
                move_filter(table.autoFilter, shift, body)


def move_filter(auto_filter: AutoFilter, shift: Shift, new: Area) -> None:
    old = Area.parse(auto_filter.ref or str(new))
    kept = []
    for column in auto_filter.filterColumn:
        if moved := shift.area(Area.at((old.top, old.left + column.colId), len(old.rows))):
            column.colId = moved.left - new.left
            kept.append(column)
    auto_filter.ref, auto_filter.filterColumn, auto_filter.sortState = str(new), kept, None


def _resize_rows(sheet: Worksheet, table: Table, shift: Shift, new: Area) -> Area:
    old = Area.parse(table.ref)
    advice = f"Delete all of {old} to remove the table."
    if table.headerRowCount and shift.place(old.origin) is None:
        raise ToolError(f"The table {table.displayName} needs its header row. {advice}")
    if shift.place((old.bottom, old.left)) is None:
        table.totalsRowCount = None
    if len(new.rows) > (table.headerRowCount or 0) + (table.totalsRowCount or 0):
        return new
    below = Area.at((new.bottom + 1, new.left), 1, len(new.columns))
    cells = cells_of(sheet)
    if table.totalsRowCount or any(
        cells[p].value is not None for p in cells.keys() & below.places()
    ):
        raise ToolError(f"The table {table.displayName} needs one row of data. {advice}")
    return Area(new.top, new.left, below.bottom, new.right)


def _resize_columns(workbook: Workbook, table: Table, shift: Shift, new: Area) -> None:
    old = Area.parse(table.ref)
    kept: dict[int, TableColumn] = {}
    deleted: dict[str, None] = {}
    for number, column in zip(old.columns, table.tableColumns, strict=False):
        if place := shift.place((old.top, number)):
            kept[place[1]] = column
        else:
            deleted[unescape(column.name).casefold()] = None
    last_id = max((column.id for column in kept.values()), default=0)
    for fresh, number in enumerate(sorted(set(new.columns) - kept.keys()), last_id + 1):
        name = numbered("Column", (column.name for column in kept.values()))
        kept[number] = TableColumn(id=fresh, name=name)
    table.tableColumns = [kept[number] for number in new.columns]
    _rename_in_formulas(workbook, table, deleted)


def _settle_formulas(sheet: Worksheet, table: Table) -> None:
    area, cells = Area.parse(table.ref), cells_of(sheet)
    sheet.cell(area.bottom, area.right)  # The engine wants the sheet's extent to cover the table.
    formulas = {place for place, cell in cells.items() if cell.data_type == "f" and place in area}
    for place in formulas:
        rewrite_cell(cells[place], lambda reference: reference.within(table.displayName))
    body = area.rows[table.headerRowCount or 0 : len(area.rows) - (table.totalsRowCount or 0)]
    for number, column in zip(area.columns, table.tableColumns, strict=False):
        if not all((row, number) in formulas for row in body):
            column.calculatedColumnFormula = None
        if not table.totalsRowCount or (area.bottom, number) not in formulas:
            column.totalsRowFunction = column.totalsRowFormula = None


def _name_columns(sheet: Worksheet, table: Table) -> dict[str, str]:
    area = Area.parse(table.ref)
    names: list[str] = []
    renamed = {}
    for number, column in zip(area.columns, table.tableColumns, strict=False):
        cell, old = writable(sheet, place := (area.top, number)), unescape(column.name)
        if cell.data_type == "f":
            raise ToolError(f"{address(place)} is a table's header. Put text there, not a formula.")
        value = value_of(cell)
        name = old if value is None else storable(str(value), "A table's header", 255)
        if is_taken(name, names):
            name = numbered(name, names, first=2)
        if name != value:
            put(sheet, place, name)
        if name != old:
            column.name = re.sub("[\t\n\r]", lambda found: f"_x{ord(found[0]):04x}_", name)
            renamed[old.casefold()] = name
        names.append(name)
    return renamed


def _refers(reference: Reference, table: Table) -> bool:
    return reference.table.casefold() == str(table.displayName).casefold()


def _rename_in_formulas(workbook: Workbook, table: Table, names: Mapping[str, str | None]) -> None:
    rewrite_workbook(
        workbook, lambda _, each: each.with_columns_renamed(names) if _refers(each, table) else each
    )

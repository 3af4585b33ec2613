"""Tools that put values, formulas and tables on a sheet."""

import re
from typing import Any

from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import TABLESTYLES, Table, TableColumn, TableStyleInfo
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel import formulas
from cowork_servers._excel.areas import Area, Place, address, corners_of, place_of
from cowork_servers._excel.book import Book
from cowork_servers._excel.cells import merged_areas, put, require_whole_arrays, writable
from cowork_servers._excel.product import excel
from cowork_servers._excel.sheets import add_sheet
from cowork_servers._excel.tables import names_in, require_no_table, table_at
from cowork_servers._excel.text import is_taken, numbered
from cowork_servers._excel.widths import make_room
from cowork_servers._kit import Context, Effect, ToolError, choose

_DAY = "yyyy-mm-dd"
_RESULT_FORMATS = {"DATE": _DAY, "TODAY": _DAY, "NOW": f"{_DAY} hh:mm"}
_TABLE_NAME = re.compile(r"(?!(?:R\d*)?(?:C\d*)?$)[^\W\d][\w.]{0,254}", re.IGNORECASE)


@excel.tool(Effect.CHANGES)
def write_data_to_excel(
    context: Context, filepath: str, sheet_name: str, data: list[list[Any]], start_cell: str = "A1"
) -> str:
    """Write a list of rows to an existing workbook. A missing sheet is created.

    Numbers stay numbers and strings text, so send numbers unquoted. A string that starts with "="
    is a formula; start it with "'=" for text. null clears a cell.
    """
    if not any(data):
        raise ToolError('There is nothing to write. Give rows such as [["Name", "Qty"], ["A", 1]].')
    area = Area.at(Area.parse(start_cell).origin, len(data), max(map(len, data))).limited()
    book = Book(context, filepath)
    exists = is_taken(sheet_name, book.workbook.sheetnames)
    sheet = book.sheet(sheet_name) if exists else add_sheet(book, sheet_name)
    require_whole_arrays(sheet, area)
    for row, values in enumerate(data, area.top):
        for column, value in enumerate(values, area.left):
            _enter(book, sheet, (row, column), value)
    make_room(sheet, area)
    return book.save(f"Wrote {area} on {'the' if exists else 'the new'} sheet {sheet.title}.")


@excel.tool(Effect.CHANGES)
def apply_formula(
    context: Context, filepath: str, sheet_name: str, cell: str, formula: str
) -> dict[str, Any]:
    """Put a formula in a cell and return its value. Use English function names and commas."""
    book = Book(context, filepath)
    sheet, place = book.sheet(sheet_name), place_of(cell)
    require_whole_arrays(sheet, Area.at(place))
    _enter_formula(book, sheet, place, formula)
    book.save()
    return _outcome(book, sheet, place)


@excel.tool(Effect.READS)
def validate_formula_syntax(
    context: Context, filepath: str, sheet_name: str, cell: str, formula: str
) -> dict[str, Any]:
    """Check a formula without saving it. Returns its fault, or its value if put in `cell`."""
    book = Book(context, filepath)
    sheet, place = book.sheet(sheet_name), place_of(cell)
    calculable = book.calculation.complete
    try:
        require_whole_arrays(sheet, Area.at(place))
        _enter_formula(book, sheet, place, formula)
        book.pack()
    except ToolError as error:
        return {"valid": False, "error": str(error)}
    if calculable and not book.calculation.data:
        return {"valid": False, "error": book.calculation.warning}
    outcome = _outcome(book, sheet, place)
    if outcome["value"] in ("#NAME?", "#REF!") and book.calculation.complete:
        fault = f"It gives {outcome['value']}. Check the sheets, names and ranges it refers to."
        return {"valid": False, "error": fault}
    return {"valid": True, **outcome}


@excel.tool(Effect.ADDS)
def create_table(
    context: Context,
    filepath: str,
    sheet_name: str,
    data_range: str,
    table_name: str | None = None,
    table_style: str = "TableStyleMedium9",
) -> str:
    """Turn a range such as A1:D20, whose first row is the header, into an Excel table.

    Styles: TableStyleLight1 to 21, TableStyleMedium1 to 28, TableStyleDark1 to 11.
    """
    book = Book(context, filepath)
    sheet, area = book.locate(sheet_name, data_range)
    taken = names_in(book.workbook)
    name = table_name or numbered("Table", taken)
    if not _TABLE_NAME.fullmatch(name) or corners_of(name):
        raise ToolError(
            "A table's name starts with a letter, holds only letters, digits, _ and dots, "
            "and does not look like a cell. Try one like Sales_2026."
        )
    if is_taken(name, taken):
        raise ToolError(f"The name {name} is already used in this workbook. Choose another.")
    if len(area.rows) < 2:
        raise ToolError("A table needs a header row and at least one row below it.")
    require_no_table(sheet, area)
    if merged := [str(each) for each in merged_areas(sheet) if each & area]:
        raise ToolError(f"A table cannot hold merged cells. Unmerge {', '.join(merged[:10])}.")
    if sheet.auto_filter.ref and area & Area.parse(sheet.auto_filter.ref):
        sheet.auto_filter = AutoFilter()  # The table brings its own, and two corrupt the file.
    style = TableStyleInfo(choose("table style", table_style, TABLESTYLES), showRowStripes=True)
    table = Table(displayName=name, ref=str(area), tableStyleInfo=style)
    table.autoFilter = AutoFilter(str(area))
    table.tableColumns = [TableColumn(n, name=f"Column{n}") for n, _ in enumerate(area.columns, 1)]
    sheet.add_table(table)
    return book.save(f"Created the table {name} at {sheet.title}!{area}.")


def _enter(book: Book, sheet: Worksheet, place: Place, value: Any) -> None:
    if isinstance(value, list | dict):
        raise ToolError(
            f"The value for {address(place)} must be text, a number, a boolean or null."
        )
    if isinstance(value, str) and value.startswith("="):
        try:
            _enter_formula(book, sheet, place, value)
        except ToolError as error:
            raise ToolError(f"{address(place)}: {error} If it is text, start it with '=") from None
    elif isinstance(value, str) and value.startswith("'="):
        put(sheet, place, value[1:])
    else:
        put(sheet, place, value)


def _enter_formula(book: Book, sheet: Worksheet, place: Place, formula: str) -> None:
    cell = writable(sheet, place)
    cell.value = text = formulas.stored(formula, names_in(book.workbook), table_at(sheet, place))
    code = _RESULT_FORMATS.get(formulas.outer_function(text) or "")
    if code and cell.number_format == "General":
        # As Excel does. At the default width a date shows as ###.
        cell.number_format, widths = code, sheet.column_dimensions
        sized = any((each.min or 0) <= place[1] <= (each.max or 0) for each in widths.values())
        if not sized:
            widths[cell.column_letter].width = len(code) + 2


def _outcome(book: Book, sheet: Worksheet, place: Place) -> dict[str, Any]:
    [[value]] = book.values(sheet, Area.at(place))
    warning = {"warning": book.calculation.warning} if book.calculation.warning else {}
    return {"cell": address(place), "value": value, **warning}

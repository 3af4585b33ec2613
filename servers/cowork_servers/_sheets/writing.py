"""Tools that write cells and add rows, columns and sheets."""

from typing import Any

from cowork_servers._excel.areas import Area
from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._sheets import layout
from cowork_servers._sheets.book import Book, Sheet, Title
from cowork_servers._sheets.product import google_sheet
from cowork_servers._sheets.references import Written, area_on


@google_sheet.tool(Effect.CHANGES)
def update_cells(
    context: Context, spreadsheet_id: str, sheet: str, range: str, data: list[list[Any]]
) -> dict[str, Any]:
    """Write rows of values from the top left cell of `range`, such as A1. The sheet grows to fit.

    Values are read as if typed: text that begins with = is a formula, with Excel's functions and
    arguments, and a leading apostrophe keeps it text. Write dates as 2026-03-10. An empty text or
    null clears a cell.
    """
    book = Book(context, spreadsheet_id)
    return book.save(_write(book.sheet(sheet), range, data))


@google_sheet.tool(Effect.CHANGES)
def batch_update_cells(
    context: Context, spreadsheet_id: str, sheet: str, ranges: dict[str, list[list[Any]]]
) -> dict[str, Any]:
    """Write several ranges of one sheet as update_cells does: {"A1": [[1, 2]], "D5": [["x"]]}."""
    if not ranges:
        raise ToolError("Give at least one range.")
    book = Book(context, spreadsheet_id)
    responses = [_write(book.sheet(sheet), where, data) for where, data in ranges.items()]
    total = sum(response["updatedCells"] for response in responses)
    return book.save({"totalUpdatedCells": total, "responses": responses})


@google_sheet.tool(Effect.ADDS)
def add_rows(
    context: Context, spreadsheet_id: str, sheet: str, count: int, start_row: int | None = None
) -> dict[str, Any]:
    """Insert empty rows before `start_row`, counted from 0, or at the top. Formulas adjust."""
    book = Book(context, spreadsheet_id)
    layout.insert(book, tab := book.sheet(sheet), start_row or 0, count, rows=True)
    return book.save(book.properties(tab))


@google_sheet.tool(Effect.ADDS)
def add_columns(
    context: Context, spreadsheet_id: str, sheet: str, count: int, start_column: int | None = None
) -> dict[str, Any]:
    """Insert empty columns before `start_column`, where A is 0, or before A. Formulas adjust."""
    book = Book(context, spreadsheet_id)
    layout.insert(book, tab := book.sheet(sheet), start_column or 0, count, rows=False)
    return book.save(book.properties(tab))


@google_sheet.tool(Effect.ADDS)
def create_sheet(context: Context, spreadsheet_id: str, title: Title) -> dict[str, Any]:
    """Add an empty sheet (tab) after the others."""
    book = Book(context, spreadsheet_id)
    return book.save(book.properties(book.add(title)))


@google_sheet.tool(Effect.ADDS)
def copy_sheet(
    context: Context, src_spreadsheet: str, src_sheet: str, dst_spreadsheet: str, dst_sheet: Title
) -> dict[str, Any]:
    """Copy a sheet, with its formulas and formats, to a new sheet named `dst_sheet`.

    Both spreadsheets are given by id, and may be the same.
    """
    source, book = Book(context, src_spreadsheet).sheet(src_sheet), Book(context, dst_spreadsheet)
    return book.save(book.properties(layout.duplicate(source, book, dst_sheet)))


@google_sheet.tool(Effect.CHANGES)
def rename_sheet(context: Context, spreadsheet: str, sheet: str, new_name: Title) -> dict[str, Any]:
    """Rename a sheet of the spreadsheet with that id. Formulas that name it follow."""
    book = Book(context, spreadsheet)
    layout.rename(book, tab := book.sheet(sheet), new_name)
    return book.save(book.properties(tab))


def _write(sheet: Sheet, where: str, data: list[list[Any]]) -> dict[str, Any]:
    if not any(data):
        raise ToolError('Give at least one value, such as [["Total", 10]].')
    area = Area.at(area_on(sheet.title, where).origin, len(data), max(map(len, data)))
    for row, line in enumerate(data, area.top):
        for column, value in enumerate(line, area.left):
            if isinstance(value, list | dict):
                raise ToolError("A cell holds a text, a number, a boolean or null.")
            sheet.enter((row, column), "" if value is None else str(value))
    written = str(Written(sheet.title, str(area)))
    return {"updatedRange": written, "updatedCells": sum(map(len, data))}

"""Tools that read cells."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Annotated, Any

from pydantic import Field

from cowork_servers._excel.areas import LAST_COLUMN, LAST_ROW, Area, Place, address
from cowork_servers._kit import Context, Effect, ToolError, folded, given, page_of
from cowork_servers._sheets.book import Book, Sheet
from cowork_servers._sheets.calculation import Values, formatted
from cowork_servers._sheets.drive import access_to
from cowork_servers._sheets.product import google_sheet
from cowork_servers._sheets.references import Written, area_on
from cowork_servers._sheets.values import plain

MAX_QUERIES = 100
MAX_MATCHES = 1000

_EVERYTHING = Area(1, 1, LAST_ROW, LAST_COLUMN)
_Books = Callable[[str], Book]


@google_sheet.tool(Effect.READS)
def get_sheet_data(
    context: Context,
    spreadsheet_id: str,
    sheet: str,
    range: str | None = None,
    include_grid_data: bool = False,
) -> dict[str, Any]:
    """Read a sheet, or a range of it such as A1:C10, A2:C or 5:9, with formulas calculated.

    `values` begins at the range's top left cell. Blank cells at the end of a row and blank rows
    at the end are left out. `include_grid_data` adds each cell's formula, format and displayed
    text.
    """
    book = Book(context, spreadsheet_id)
    tab = book.sheet(sheet)
    values, area = book.values[tab.title], _area(tab, range)
    result = _block(book, tab, area, values)
    if include_grid_data:
        places = sorted(place for place in values.keys() | tab.cells.keys() if place in area)
        cells = {address(place): _details(tab, place, values) for place in places}
        result |= {"properties": book.properties(tab), "cells": cells}
    return result


@google_sheet.tool(Effect.READS)
def get_sheet_formulas(
    context: Context, spreadsheet_id: str, sheet: str, range: str | None = None
) -> dict[str, Any]:
    """Read a sheet or a range of it with formulas in place of their results."""
    book = Book(context, spreadsheet_id)
    tab = book.sheet(sheet)
    entries = {place: plain(cell.text) for place, cell in tab.cells.items()}
    return _block(book, tab, _area(tab, range), entries)


@google_sheet.tool(Effect.READS)
def get_multiple_sheet_data(
    context: Context, queries: Annotated[list[dict[str, str]], Field(max_length=MAX_QUERIES)]
) -> list[dict[str, Any]]:
    """Read several ranges. Each query has `spreadsheet_id`, `sheet` and perhaps `range`.

    A query that fails gets an `error` in place of its values.
    """
    books = cache(partial(Book, context))
    return _each([(query, partial(_answer, books, query)) for query in queries])


@google_sheet.tool(Effect.READS)
def get_multiple_spreadsheet_summary(
    context: Context,
    spreadsheet_ids: Annotated[list[str], Field(max_length=MAX_QUERIES)],
    rows_to_fetch: Annotated[int, Field(ge=1)] = 5,
) -> list[dict[str, Any]]:
    """For each spreadsheet: its title, who has access, and the first rows of every sheet.

    `rows_to_fetch` includes the first row, which is given as `headers`.
    """
    summary = partial(_summary, context, rows_to_fetch)
    return _each([({"spreadsheet_id": each}, partial(summary, each)) for each in spreadsheet_ids])


@google_sheet.tool(Effect.READS)
def list_sheets(context: Context, spreadsheet_id: str) -> list[dict[str, Any]]:
    """List a spreadsheet's sheets (tabs) in order, each with its sheetId, title and size."""
    book = Book(context, spreadsheet_id)
    return [book.properties(sheet) for sheet in book.sheets]


@google_sheet.tool(Effect.READS)
def find_in_spreadsheet(
    context: Context,
    spreadsheet_id: str,
    query: Annotated[str, Field(min_length=1)],
    sheet: str | None = None,
    case_sensitive: bool = False,
    max_results: int = 50,
) -> dict[str, Any]:
    """Find the cells whose value contains `query`, in one sheet or in all, row by row."""

    def fold(text: str) -> str:
        return text if case_sensitive else folded(text)

    book = Book(context, spreadsheet_id)
    matches = [
        {"sheet": tab.title, "cell": address(place), "value": value}
        for tab in ([book.sheet(sheet)] if sheet else book.sheets)
        for place, value in sorted(book.values[tab.title].items())
        if fold(query) in fold(formatted(value, None))
    ]
    return page_of("matches", matches, 1, max_results, MAX_MATCHES)


def _area(sheet: Sheet, text: str | None) -> Area:
    return area_on(sheet.title, text) if text else _EVERYTHING


def _rows(area: Area, values: Mapping[Place, object]) -> list[list[object]]:
    rows: list[list[object]] = []
    for row, column in sorted(p for p, value in values.items() if value != "" and p in area):
        rows += [[] for _ in range(row - area.top + 1 - len(rows))]
        rows[-1] += [*[""] * (column - area.left - len(rows[-1])), values[row, column]]
    return rows


def _block(book: Book, sheet: Sheet, area: Area, values: Mapping[Place, object]) -> dict[str, Any]:
    rows = _rows(area, values)
    filled = Area.at(area.origin, len(rows) or 1, max(map(len, rows), default=1))
    where = str(Written(sheet.title, str(filled)))
    return {"spreadsheetId": book.id, "range": where, "values": rows}


def _details(sheet: Sheet, place: Place, values: Values) -> dict[str, Any]:
    cell = sheet.at(place)
    return given(
        formattedValue=formatted(values.get(place, ""), cell.pattern),
        formula=cell.text if cell.is_formula else None,
        userEnteredFormat=cell.format,
    )


def _answer(books: _Books, query: Mapping[str, str]) -> dict[str, Any]:
    if query.keys() - {"range"} != {"spreadsheet_id", "sheet"}:
        raise ToolError("A query has spreadsheet_id, sheet and perhaps range, and nothing else.")
    book = books(query["spreadsheet_id"])
    tab = book.sheet(query["sheet"])
    return _block(book, tab, _area(tab, query.get("range")), book.values[tab.title])


def _summary(context: Context, count: int, spreadsheet_id: str) -> dict[str, Any]:
    book, sheets = Book(context, spreadsheet_id), []
    for sheet in book.sheets:
        rows = _rows(_EVERYTHING, book.values[sheet.title])
        first = {"headers": rows[0] if rows else [], "firstRows": rows[1:count]}
        remaining = max(0, len(rows) - count)
        sheets.append({"sheetId": sheet.id, "title": sheet.title, **first, "remaining": remaining})
    shared = {
        row["email_address"] or row["type"]: row["role"] for row in access_to(context, book.id)
    }
    return {"spreadsheetId": book.id, "title": book.title, "sharedWith": shared, "sheets": sheets}


def _each(jobs: list[tuple[dict[str, str], Callable[[], dict[str, Any]]]]) -> list[dict[str, Any]]:
    """Each job's result, or what was asked with the error. The call fails if all of them do."""
    results, errors = [], []
    for asked, job in jobs:
        try:
            results.append(job())
        except ToolError as error:
            errors.append(error)
            results.append(asked | {"error": str(error)})
    if jobs and len(errors) == len(jobs):
        raise errors[0]
    return results

"""Tools that look at a workbook."""

from dataclasses import replace
from typing import Any

from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import LAST_COLUMN, LAST_ROW, Area, address
from cowork_servers._excel.book import Book
from cowork_servers._excel.cells import formula_of, used_area
from cowork_servers._excel.formulas import typed
from cowork_servers._excel.internals import cells_of, charts_of
from cowork_servers._excel.product import excel
from cowork_servers._kit import Context, Effect

_PAGE_CELLS = 500
_MOST_CELLS = 20_000
_PREVIEW_ROWS = 10


@excel.tool(Effect.READS)
def read_data_from_excel(
    context: Context,
    filepath: str,
    sheet_name: str,
    start_cell: str = "A1",
    end_cell: str | None = None,
    preview_only: bool = False,
) -> dict[str, Any]:
    """Read cells as `rows` of values, with dates in ISO 8601 and formulas calculated.

    Returns about 500 cells, or up to 20,000 with `end_cell`, or 10 rows with `preview_only`.
    If `remaining_rows` is not 0, go on from `next_start_cell`. `formulas` lists them by cell.
    """
    book = Book(context, filepath)
    sheet = book.sheet(sheet_name)
    asked, most = Area.parse(start_cell, end_cell), _MOST_CELLS
    if not end_cell and ":" not in start_cell:
        asked, most = replace(asked, bottom=LAST_ROW, right=LAST_COLUMN), _PAGE_CELLS
    used = used_area(book.calculated(sheet))
    filled = used and asked & replace(used, top=1, left=1)
    if not filled:
        return {"range": None, "rows": [], "remaining_rows": 0, "used_range": used and str(used)}
    height = min(len(filled.rows), max(1, most // len(filled.columns)))
    if preview_only:
        height = min(height, _PREVIEW_ROWS)
    page = Area.at(filled.origin, height, len(filled.columns))
    # What is left comes before the rows, so that it outlives a client's cut of a long result.
    result: dict[str, Any] = {"range": str(page), "remaining_rows": filled.bottom - page.bottom}
    if page != filled:
        result["next_start_cell"] = address((page.bottom + 1, page.left))
    if not book.calculation.complete:
        result["warning"] = book.calculation.warning
    result["rows"] = book.values(sheet, page)
    if formulas := _formulas(sheet, page):
        result["formulas"] = formulas
    return result


@excel.tool(Effect.READS)
def get_workbook_metadata(
    context: Context, filepath: str, include_ranges: bool = False
) -> dict[str, Any]:
    """A workbook's sheets in order, its tables, chart counts and defined names.

    `include_ranges` adds the range that holds each sheet's values.
    """
    book = Book(context, filepath)
    workbook, sheets = book.workbook, book.workbook.worksheets
    details = {
        "hidden_sheets": [sheet.title for sheet in sheets if sheet.sheet_state != "visible"],
        "tables": {t.displayName: f"{s.title}!{t.ref}" for s in sheets for t in s.tables.values()},
        "charts": {sheet.title: len(charts_of(sheet)) for sheet in sheets if charts_of(sheet)},
        "defined_names": {name: each.attr_text for name, each in workbook.defined_names.items()},
    }
    if include_ranges:
        details["used_ranges"] = {sheet.title: _used_range(book, sheet) for sheet in sheets}
    size = context.workspace.require(filepath).st_size
    found = {key: value for key, value in details.items() if value}
    return {"filename": book.name, "size": size, "sheets": workbook.sheetnames, **found}


@excel.tool(Effect.READS)
def validate_excel_range(
    context: Context, filepath: str, sheet_name: str, start_cell: str, end_cell: str | None = None
) -> dict[str, Any]:
    """Check that a range is well formed, and whether it lies within the sheet's data."""
    book = Book(context, filepath)
    area, used = Area.parse(start_cell, end_cell), _used_range(book, book.sheet(sheet_name))
    return {
        "valid": True,
        "range": str(area),
        "rows": len(area.rows),
        "columns": len(area.columns),
        "used_range": used,
        "within_used_range": used is not None and area & Area.parse(used) == area,
    }


@excel.tool(Effect.READS)
def get_data_validation_info(
    context: Context, filepath: str, sheet_name: str
) -> list[dict[str, Any]]:
    """List a sheet's data validation rules, with the `allowed_values` of typed-in lists."""
    sheet = Book(context, filepath).sheet(sheet_name)
    return [_validation(rule) for rule in sheet.data_validations.dataValidation]


def _used_range(book: Book, sheet: Worksheet) -> str | None:
    used = used_area(book.calculated(sheet))
    return str(used) if used else None


def _formulas(sheet: Worksheet, area: Area) -> dict[str, str]:
    cells = cells_of(sheet)
    return {
        address(place): typed(formula)
        for place in area.places()
        if place in cells and (formula := formula_of(cells[place]))
    }


def _validation(rule: DataValidation) -> dict[str, Any]:
    source = rule.formula1 or ""
    listed = rule.type == "list" and source.startswith('"')
    described = {
        "ranges": str(rule.sqref),
        "type": rule.type,
        "operator": rule.operator,
        "formula1": None if listed else rule.formula1,
        "formula2": rule.formula2,
        "allowed_values": source[1:-1].replace('""', '"').split(",") if listed else None,
        "allow_blank": rule.allowBlank,
        "prompt": rule.prompt,
        "error": rule.error,
    }
    return {key: value for key, value in described.items() if value is not None}

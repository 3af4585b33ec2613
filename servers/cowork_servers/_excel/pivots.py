"""The tool that summarises a range."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area, address
from cowork_servers._excel.book import Book
from cowork_servers._excel.cells import Value, put
from cowork_servers._excel.internals import cells_of
from cowork_servers._excel.product import excel
from cowork_servers._excel.sheets import LONGEST_TITLE, add_sheet
from cowork_servers._excel.text import is_taken, numbered
from cowork_servers._kit import Context, Effect, ToolError, choose

_AGGREGATES: dict[str, Callable[[list[Any]], Any]] = {
    "sum": math.fsum,
    "mean": statistics.fmean,
    "average": statistics.fmean,
    "median": statistics.median,
    "min": min,
    "max": max,
    "count": len,
}
_BLANK = "(blank)"
_SHOWN_ROWS = 20

_Record = list[Value]
_Key = tuple[tuple[bool, str, Any], ...]


@excel.tool(Effect.ADDS)
def create_pivot_table(
    context: Context,
    filepath: str,
    sheet_name: str,
    data_range: str,
    rows: list[str],
    values: list[str],
    columns: list[str] | None = None,
    agg_func: str = "mean",
) -> dict[str, Any]:
    """Summarise a range on a new sheet, as plain values. Returns the sheet and its first rows.

    `rows`, `columns` and `values` are headers from the first row of `data_range`.
    agg_func: sum, mean, median, min, max or count.
    """
    function = choose("agg_func", agg_func, _AGGREGATES)
    if not rows or not values:
        raise ToolError("Name at least one header in rows and one in values.")
    book = Book(context, filepath)
    source, area = book.locate(sheet_name, data_range)
    first, *body = book.values(source, area)
    headers = ["" if header is None else str(header) for header in first]
    down, across, measured = (_indexes(names, headers) for names in (rows, columns or [], values))
    _require_results(book, source, area, down + across + measured)
    if not (records := [record for record in body if any(v is not None for v in record)]):
        raise ToolError(f"{area} has no data below its header row. Give a range that has.")
    result: dict[str, Any] = {}
    if function != "count" and (ignored := _count_ignored(records, measured, headers)):
        result["non_numbers_ignored"] = ignored
    table = _summary(records, headers, down, across, measured, function)
    stem = f"{source.title[: LONGEST_TITLE - 9]}_pivot"
    titles = book.workbook.sheetnames
    sheet = add_sheet(book, numbered(stem, titles, first=2) if is_taken(stem, titles) else stem)
    written = _write(sheet, table)
    book.save()
    result["remaining_rows"] = len(table[_SHOWN_ROWS:])
    return {"sheet": sheet.title, "range": str(written), **result, "rows": table[:_SHOWN_ROWS]}


def _indexes(names: list[str], headers: list[str]) -> list[int]:
    chosen = dict.fromkeys(choose("header", name, filter(None, headers)) for name in names)
    if doubled := [name for name in chosen if headers.count(name) > 1]:
        raise ToolError(f"More than one column is headed {doubled[0]!r}. Rename one of them.")
    return [headers.index(name) for name in chosen]


def _require_results(book: Book, sheet: Worksheet, area: Area, indexes: list[int]) -> None:
    """A summary that skipped errors or uncalculated formulas would be wrong without a sign."""
    cells = cells_of(book.calculated(sheet))
    for place in ((row, area.left + index) for row in area.rows for index in set(indexes)):
        if place in cells and cells[place].data_type in ("e", "f"):
            problem = f"{address(place)} has no usable value. Mend it first."
            raise ToolError(f"{problem} {book.calculation.warning}".strip())


def _is_number(value: Value) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _count_ignored(records: list[_Record], measured: list[int], headers: list[str]) -> int:
    for index in measured:
        if not any(_is_number(record[index]) for record in records):
            raise ToolError(
                f"{headers[index]} holds no numbers. Write it as numbers, or use count."
            )
    return sum(r[i] is not None and not _is_number(r[i]) for r in records for i in measured)


def _key(record: _Record, indexes: list[int]) -> _Key:
    """Groups text whatever its letter case, and sorts like with like and blanks last."""
    return tuple(
        (
            value is None,
            "" if _is_number(value) else type(value).__name__,
            value.casefold() if isinstance(value, str) else value,
        )
        for value in (record[index] for index in indexes)
    )


def _labels(records: list[_Record], indexes: list[int]) -> dict[_Key, _Record]:
    """Each group in order, spelled as in its first record."""
    first = {_key(record, indexes): record for record in reversed(records)}
    return {
        key: [_BLANK if first[key][index] is None else first[key][index] for index in indexes]
        for key in sorted(first)
    }


def _summary(
    records: list[_Record],
    headers: list[str],
    down: list[int],
    across: list[int],
    measured: list[int],
    function: str,
) -> list[_Record]:
    groups = defaultdict(list)
    for record in records:
        groups[_key(record, down), _key(record, across)].append(record)
    lines, columns = _labels(records, down), _labels(records, across)
    Area.at((1, 1), len(lines) + 1, len(down) + len(columns) * len(measured)).limited()
    header: _Record = [headers[index] for index in down]
    for labels in columns.values():
        for index in measured:
            measure = [] if across and len(measured) == 1 else [f"{headers[index]} ({function})"]
            header.append(" / ".join(map(str, [*labels, *measure])))
    body = [
        labels
        + [
            _aggregate(function, (record[index] for record in groups.get((line, column), ())))
            for column in columns
            for index in measured
        ]
        for line, labels in lines.items()
    ]
    return [header, *body]


def _aggregate(function: str, values: Iterable[Value]) -> Value:
    counted = [v for v in values if (v is not None if function == "count" else _is_number(v))]
    if not counted:
        return None
    try:
        result = float(f"{_AGGREGATES[function](counted):.15g}")  # Excel's precision.
    except OverflowError:
        raise ToolError(f"The numbers are too large to take their {function}.") from None
    return int(result) if result.is_integer() and abs(result) < 1e15 else result


def _write(sheet: Worksheet, table: list[_Record]) -> Area:
    for column, values in enumerate(zip(*table, strict=True), 1):
        for row, value in enumerate(values, 1):
            put(sheet, (row, column), value)
        sheet.cell(1, column).font = Font("Calibri", 11, b=True)
        width = max(len(str(value)) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, 50)
    return Area.at((1, 1), len(table), len(table[0]))

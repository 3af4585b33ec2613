"""Alterations of an .xlsx file."""

import io
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

import openpyxl

from pytest_cowork._certify.alteration import Edit, within
from pytest_cowork._certify.grids import Cells, Rows
from pytest_cowork._grading.tables import Table
from pytest_cowork._grading.workbooks import read_entries, read_values


def workbook_edits(
    path: str, data: bytes, original: bytes | None, keys: Sequence[Table], now: datetime
) -> Iterator[Edit]:
    """A sheet that the solution left as it was must merely stay so."""
    before = read_entries(path, original) if original else {}
    entries = read_entries(path, data)
    for name, values in read_values(path, data, now).items():
        if not values:
            continue
        place, height, width = f"{path}/{name}", *map(max, zip(*values, strict=True))
        rows = [[values.get((r, c)) for c in range(1, width + 1)] for r in range(1, height + 1)]
        table = Cells(rows, keys)
        variations = [*table.damage(), *table.equivalents(formulas=True)]
        if before.get(name) == entries[name]:
            variations = variations[:1]
        else:
            yield Edit(place, "named in other letter case", _edited(data, name, _rename), True)
        yield Edit(place, "the sheet removed", _edited(data, name, _remove))
        yield Edit(place, "the sheet emptied", _edited(data, name, _filler([])))
        for each in variations:
            content = _edited(data, name, _filler(each.rows))
            yield Edit(within(place, each.column), each.what, content, each.harmless)


def _edited(data: bytes, sheet: str, change: Callable[[Any], None]) -> bytes:
    book = openpyxl.load_workbook(io.BytesIO(data))
    change(book[sheet])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _filler(rows: Rows) -> Callable[[Any], None]:
    def fill(sheet: Any) -> None:
        """In a new sheet, since the old one's merged cells and tables would not fit these rows."""
        book, name = sheet.parent, sheet.title
        at = book.index(sheet)
        book.remove(sheet)
        fresh = book.create_sheet(name, at)
        for row in rows:
            fresh.append(row)

    return fill


def _remove(sheet: Any) -> None:
    sheet.parent.create_sheet("Something else")
    sheet.parent.remove(sheet)


def _rename(sheet: Any) -> None:
    # In two steps, because openpyxl takes the new name for a clash with the old.
    name, sheet.title = sheet.title.swapcase(), "renaming"
    sheet.title = name

"""Changes to sheets, rows and columns, which every formula in the spreadsheet follows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cowork_servers._excel.areas import LAST_COLUMN, LAST_ROW, Area, Shift
from cowork_servers._excel.references import Reference
from cowork_servers._kit import ToolError
from cowork_servers._sheets.book import Book, Sheet
from cowork_servers._sheets.references import followed
from cowork_servers._sheets.values import Cell

_Change = Callable[[str, Reference], Reference | None]
"""What becomes of a reference that is written on the sheet with that title."""


def rename(book: Book, sheet: Sheet, title: str) -> None:
    old = sheet.title
    if title.casefold() != old.casefold():
        book.require_free(title)
    sheet.title = title
    for each in book.sheets:
        _rewrite(each, lambda _, reference: _retitled(reference, old, title))


def duplicate(source: Sheet, book: Book, title: str) -> Sheet:
    copy = book.add(title)
    copy.rows, copy.columns, copy.looks = source.rows, source.columns, source.looks
    copy.cells = dict(source.cells)
    _rewrite(copy, lambda _, reference: _retitled(reference, source.title, title))
    return copy


def move(book: Book, sheet: Sheet, index: int) -> None:
    """To before the sheet that is at `index` now, as Google's API counts."""
    before, after = book.sheets[:index], book.sheets[index:]
    book.sheets = [*(s for s in before if s is not sheet), sheet]
    book.sheets += [each for each in after if each is not sheet]


def insert(book: Book, sheet: Sheet, start: int, count: int, *, rows: bool) -> None:
    """Empty rows or columns, before the one at `start`, counted from 0."""
    length = sheet.rows if rows else sheet.columns
    if count < 1 or not 0 <= start <= length:
        raise ToolError(f"Insert 1 or more, starting from 0 to {length:,}.")
    _shift(book, sheet, Shift(_band(start, count, rows), vertical=rows, inserts=True))


def delete(book: Book, sheet: Sheet, start: int, count: int, *, rows: bool) -> None:
    length = sheet.rows if rows else sheet.columns
    if count < 1 or not 0 <= start < length:
        raise ToolError(f"Delete 1 or more, starting from 0 to {length - 1:,}.")
    band = _band(start, min(count, length - start), rows)
    _shift(book, sheet, Shift(band, vertical=rows, inserts=False))


def copy_formats(sheet: Sheet, source: int, targets: range, *, rows: bool) -> None:
    """From one row or column to others, all counted from 0."""
    for (row, column), cell in list(sheet.cells.items()):
        if cell.format and (row if rows else column) == source + 1:
            for at in targets:
                sheet.put((at + 1, column) if rows else (row, at + 1), Cell("", cell.format))


def _band(start: int, count: int, rows: bool) -> Area:
    first, last = start + 1, start + count
    return Area(first, 1, last, LAST_COLUMN) if rows else Area(1, first, LAST_ROW, last)


def _shift(book: Book, sheet: Sheet, shift: Shift) -> None:
    down, across = (shift.step, 0) if shift.vertical else (0, shift.step)
    sheet.resize(sheet.rows + down, sheet.columns + across)
    sheet.cells = {new: cell for old, cell in sheet.cells.items() if (new := shift.place(old))}
    for each in book.sheets:
        _rewrite(each, lambda home, to: to.shifted(shift) if to.is_on(sheet.title, home) else to)


def _retitled(reference: Reference, old: str, new: str) -> Reference:
    return replace(reference, sheet=new) if reference.is_on(old) else reference


def _rewrite(sheet: Sheet, change: _Change) -> None:
    for place, cell in sheet.cells.items():
        if cell.is_formula:
            text = followed(cell.text, partial(change, sheet.title))
            sheet.cells[place] = replace(cell, text=text)

"""Tools that insert and delete cells. Whatever is attached to a cell moves with it."""

from openpyxl.cell import Cell, MergedCell
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.views import Selection
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import LAST_COLUMN, LAST_ROW, Area, Place, Shift, address
from cowork_servers._excel.book import Book
from cowork_servers._excel.cells import merged_areas
from cowork_servers._excel.dependents import rewrite_workbook
from cowork_servers._excel.internals import cells_of, charts_of, images_of
from cowork_servers._excel.product import excel
from cowork_servers._excel.references import BROKEN, rewritten
from cowork_servers._excel.rules import rules_of, set_rules
from cowork_servers._excel.tables import move_filter, shift_tables
from cowork_servers._kit import Context, Effect, ToolError, choose


@excel.tool(Effect.ADDS)
def insert_rows(
    context: Context, filepath: str, sheet_name: str, start_row: int, count: int = 1
) -> str:
    """Insert empty rows above `start_row`, counted from 1. References adjust as in Excel."""
    shift = Shift(_rows(start_row, count), vertical=True, inserts=True)
    return _apply(context, filepath, sheet_name, shift, f"Inserted {count} row(s).")


@excel.tool(Effect.ADDS)
def insert_columns(
    context: Context, filepath: str, sheet_name: str, start_col: int, count: int = 1
) -> str:
    """Insert empty columns before `start_col`, where A is 1. References adjust as in Excel."""
    shift = Shift(_columns(start_col, count), vertical=False, inserts=True)
    return _apply(context, filepath, sheet_name, shift, f"Inserted {count} column(s).")


@excel.tool(Effect.CHANGES)
def delete_sheet_rows(
    context: Context, filepath: str, sheet_name: str, start_row: int, count: int = 1
) -> str:
    """Delete rows from `start_row`, counted from 1. References adjust as in Excel."""
    shift = Shift(_rows(start_row, count), vertical=True, inserts=False)
    return _apply(context, filepath, sheet_name, shift, f"Deleted {count} row(s).")


@excel.tool(Effect.CHANGES)
def delete_sheet_columns(
    context: Context, filepath: str, sheet_name: str, start_col: int, count: int = 1
) -> str:
    """Delete columns from `start_col`, where A is 1. References adjust as in Excel."""
    shift = Shift(_columns(start_col, count), vertical=False, inserts=False)
    return _apply(context, filepath, sheet_name, shift, f"Deleted {count} column(s).")


@excel.tool(Effect.CHANGES)
def delete_range(
    context: Context,
    filepath: str,
    sheet_name: str,
    start_cell: str,
    end_cell: str,
    shift_direction: str = "up",
) -> str:
    """Delete cells and close the gap by moving others "up" or "left". References adjust."""
    direction = choose("shift direction", shift_direction, ("up", "left"))
    shift = Shift(Area.parse(start_cell, end_cell), vertical=direction == "up", inserts=False)
    done = f"Deleted {shift.block} and moved cells {direction}."
    return _apply(context, filepath, sheet_name, shift, done)


def _rows(start: int, count: int) -> Area:
    return Area(start, 1, _end("Rows", start, count, LAST_ROW), LAST_COLUMN)


def _columns(start: int, count: int) -> Area:
    return Area(1, start, LAST_ROW, _end("Columns", start, count, LAST_COLUMN))


def _end(what: str, start: int, count: int, last: int) -> int:
    if not 1 <= start <= (end := start + count - 1) <= last:
        raise ToolError(f"{what} run from 1 to {last:,}, and count must be 1 or more.")
    return end


def _apply(context: Context, filepath: str, sheet_name: str, shift: Shift, done: str) -> str:
    book = Book(context, filepath)
    sheet = book.sheet(sheet_name)
    merged = merged_areas(sheet)
    for area in [*merged, *(Area.parse(table.ref) for table in sheet.tables.values())]:
        if shift.tears(area):
            raise ToolError(
                f"That would move only part of the table or merged range {area}. "
                "Delete whole rows or columns instead."
            )
    for area in merged:
        sheet.unmerge_cells(str(area))
    _move_cells(sheet, shift)
    for area in merged:
        if (moved := shift.area(area)) and moved.size > 1:
            sheet.merge_cells(str(moved.limited()))
    shift_tables(book.workbook, sheet, shift)
    set_rules(sheet, [rule.shifted(shift) for rule in rules_of(sheet)])
    _move_drawings(sheet, shift)
    _move_settings(sheet, shift)
    if not shift.tears(Area(1, 1, LAST_ROW, LAST_COLUMN)):
        (_move_heights if shift.vertical else _move_widths)(sheet, shift)
        _move_frozen_panes(sheet, shift)
    rewrite_workbook(
        book.workbook,
        lambda home, each: each.shifted(shift) if each.is_on(sheet.title, home) else each,
    )
    return book.save(done)


def _move_cells(sheet: Worksheet, shift: Shift) -> None:
    cells = cells_of(sheet)
    moved: dict[Place, Cell | MergedCell] = {}
    for place, cell in cells.items():
        if isinstance(array := cell.value, ArrayFormula):
            _move_array(array, shift)
        if new := shift.place(place):
            cell.row, cell.column = new
            moved[new] = cell
            if cell.hyperlink:
                cell.hyperlink.ref = cell.coordinate
        elif shift.inserts and cell.value is not None:
            raise ToolError(f"That would push {address(place)} off the sheet. Insert fewer.")
    cells.clear()
    cells.update(moved)


def _move_array(array: ArrayFormula, shift: Shift) -> None:
    old = Area.parse(array.ref or "")
    new = shift.area(old)
    if shift.tears(old) or (new and new.size != old.size):
        raise ToolError(f"That would split the array formula in {old}. Take all of it or none.")
    array.ref = str(new or old)


def _nearest(shift: Shift, place: Place) -> Place:
    """Where a cell goes, or if it is gone, the cell that closes the gap."""
    closing = (shift.block.top, place[1]) if shift.vertical else (place[0], shift.block.left)
    return shift.place(place) or closing


def _move_drawings(sheet: Worksheet, shift: Shift) -> None:
    """Charts and images follow their top left corner and keep their span."""
    for drawing in images_of(sheet) + charts_of(sheet):
        ends = (getattr(drawing.anchor, end, None) for end in ("_from", "to"))
        if markers := [marker for marker in ends if isinstance(marker, AnchorMarker)]:
            old = markers[0].row + 1, markers[0].col + 1
            new = _nearest(shift, old)
            for marker in markers:
                marker.row += new[0] - old[0]
                marker.col += new[1] - old[1]


def _move_settings(sheet: Worksheet, shift: Shift) -> None:
    if sheet.auto_filter.ref:
        if area := shift.area(Area.parse(sheet.auto_filter.ref)):
            move_filter(sheet.auto_filter, shift, area)
        else:
            sheet.auto_filter = AutoFilter()
    if sheet.print_area:
        parts = rewritten(sheet.print_area, lambda each: each.shifted(shift)).split(",")
        sheet.print_area = [part.rpartition("!")[2] for part in parts if "$" in part]
    for setting, store in (
        ("print_title_rows", "_print_rows"),
        ("print_title_cols", "_print_cols"),
    ):
        if titles := getattr(sheet, setting):
            # The public setter cannot remove them.
            setattr(sheet, store, None)
            if (moved := rewritten(titles, lambda each: each.shifted(shift))) != BROKEN:
                setattr(sheet, setting, moved)


def _move_frozen_panes(sheet: Worksheet, shift: Shift) -> None:
    pane = sheet.sheet_view.pane
    if pane is None or pane.state != "frozen":
        return
    rows, columns = int(pane.ySplit or 0), int(pane.xSplit or 0)
    frozen = shift.area(Area(1, 1, rows or LAST_ROW, columns or LAST_COLUMN))
    if shift.vertical:
        rows = frozen.bottom if frozen and rows else 0
    else:
        columns = frozen.right if frozen and columns else 0
    sheet.sheet_view.selection = [Selection()]
    sheet.freeze_panes = str(Area.at((rows + 1, columns + 1)))


def _move_heights(sheet: Worksheet, shift: Shift) -> None:
    old = dict(sheet.row_dimensions)
    sheet.row_dimensions.clear()
    for row, dimension in old.items():
        if place := shift.place((row, 1)):
            dimension.index = place[0]
            sheet.row_dimensions[place[0]] = dimension


def _move_widths(sheet: Worksheet, shift: Shift) -> None:
    old = list(sheet.column_dimensions.values())
    sheet.column_dimensions.clear()
    for dimension in old:
        dimension.reindex()
        if span := shift.area(Area(1, dimension.min or 1, 1, dimension.max or 1)):
            dimension.min, dimension.max = span.left, span.right
            dimension.index = get_column_letter(span.left)
            sheet.column_dimensions[dimension.index] = dimension

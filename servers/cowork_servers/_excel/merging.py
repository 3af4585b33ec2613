"""Tools for merged cells."""

from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area, address
from cowork_servers._excel.book import Book
from cowork_servers._excel.cells import merged_areas
from cowork_servers._excel.internals import cells_of
from cowork_servers._excel.product import excel
from cowork_servers._excel.tables import require_no_table
from cowork_servers._kit import Context, Effect, ToolError, not_found


@excel.tool(Effect.CHANGES)
def merge_cells(
    context: Context, filepath: str, sheet_name: str, start_cell: str, end_cell: str
) -> str:
    """Merge a range into one cell. Only its top left cell may hold a value."""
    book = Book(context, filepath)
    merge(book.sheet(sheet_name), area := Area.parse(start_cell, end_cell).limited())
    return book.save(f"Merged {area}.")


@excel.tool(Effect.CHANGES)
def unmerge_cells(
    context: Context, filepath: str, sheet_name: str, start_cell: str, end_cell: str
) -> str:
    """Split every merged range that this range touches."""
    book = Book(context, filepath)
    sheet, area = book.sheet(sheet_name), Area.parse(start_cell, end_cell)
    if not (touched := [str(merged) for merged in merged_areas(sheet) if merged & area]):
        raise not_found("merged range at", area, map(str, merged_areas(sheet)))
    for merged in touched:
        sheet.unmerge_cells(merged)
    return book.save(f"Unmerged {', '.join(touched)}.")


@excel.tool(Effect.READS)
def get_merged_cells(context: Context, filepath: str, sheet_name: str) -> list[str]:
    """List a sheet's merged ranges."""
    return [str(area) for area in merged_areas(Book(context, filepath).sheet(sheet_name))]


def merge(sheet: Worksheet, area: Area) -> None:
    if area.size == 1:
        raise ToolError("Merging needs more than one cell. Give another end_cell.")
    require_no_table(sheet, area)
    cells = cells_of(sheet)
    hidden = sorted((cells.keys() & area.places()) - {area.origin})
    if lost := [address(place) for place in hidden if cells[place].value is not None]:
        raise ToolError(
            f"Merging {area} would discard the values in {', '.join(lost[:10])}. "
            "Clear them first by writing null."
        )
    unmerge_within(sheet, area)
    sheet.merge_cells(str(area))


def unmerge_within(sheet: Worksheet, area: Area) -> None:
    for merged in merged_areas(sheet):
        if (shared := merged & area) == merged:
            sheet.unmerge_cells(str(merged))
        elif shared:
            raise ToolError(f"{area} cuts through the merged range {merged}. Unmerge it first.")

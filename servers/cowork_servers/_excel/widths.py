"""Making room for what is written. No tool sets a width, and a number with no room shows as ###."""

from openpyxl.cell import Cell, MergedCell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area
from cowork_servers._excel.internals import cells_of

_DEFAULT, _WIDEST = 8, 40


def make_room(sheet: Worksheet, area: Area) -> None:
    """Columns only grow. One that has a width of its own grows for numbers alone."""
    cells, widths = cells_of(sheet), sheet.column_dimensions
    grouped = [
        range(w.min, w.max + 1) for w in widths.values() if w.min and w.max and w.max > w.min
    ]
    for column in area.columns:
        if any(column in group for group in grouped):
            continue
        sized = (letter := get_column_letter(column)) in widths
        needs = [
            _length(cell)
            for row in area.rows
            if (cell := cells.get((row, column))) is not None
            # Text with no neighbour, such as a title, runs on into the next columns.
            and (cell.data_type == "n" or (not sized and (row, column + 1) in cells))
        ]
        if (needed := min(max(needs, default=0), _WIDEST)) > (
            widths[letter].width - 1 if sized else _DEFAULT
        ):
            widths[letter].width = needed + 2


def _length(cell: Cell | MergedCell) -> int:
    """Near enough: a format adds separators, and about as many characters as follow its point."""
    if isinstance(cell.value, int | float) and cell.number_format != "General":
        return len(f"{cell.value:,.0f}") + len(cell.number_format.split(";")[0].lstrip("#,0"))
    return len(str(cell.value)) if cell.data_type in "ns" and cell.value is not None else 0

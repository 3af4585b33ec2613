"""Tools for the widths of a table and its columns, and the padding of its cells."""

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._word.document import MAX_TWIPS, pick
from cowork_servers._word.grid import Grid
from cowork_servers._word.markup import put
from cowork_servers._word.storage import editing
from cowork_servers._word.tools import word

# In twips: roughly a character of 11-point text, and a cell's two margins.
_CHARACTER, _MARGINS = 125, 240


@word.tool(Effect.CHANGES)
def set_table_column_width(
    context: Context,
    filename: str,
    table_index: int,
    col_index: int,
    width: float,
    width_type: str = "points",
) -> str:
    """Set a column's width in points, inches, cm, or percent of the table. Indexes start at 0."""
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        widths = grid.column_widths(document.text_width)
        pick("column", widths, col_index)
        widths[col_index] = _twips(width, width_type, sum(widths))
        _fix(grid, widths)
    return f"Set the width of column {col_index} of table {table_index}."


@word.tool(Effect.CHANGES)
def set_table_column_widths(
    context: Context,
    filename: str,
    table_index: int,
    widths: list[float],
    width_type: str = "points",
) -> str:
    """Set the column widths of a table (from 0), from the left.

    `width_type` is points, inches, cm, or percent of the table.
    """
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        old = grid.column_widths(document.text_width)
        if not 1 <= len(widths) <= len(old):
            raise ToolError(f"Give from 1 to {len(old)} widths, one for each column.")
        _fix(grid, [_twips(width, width_type, sum(old)) for width in widths] + old[len(widths) :])
    return f"Set the column widths of table {table_index}."


@word.tool(Effect.CHANGES)
def set_table_width(
    context: Context, filename: str, table_index: int, width: float, width_type: str = "points"
) -> str:
    """Scale a table (from 0) to a width in points, inches, cm, or percent of the text's width."""
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        total = _twips(width, width_type, document.text_width)
        _fix(grid, _scaled(grid.column_widths(document.text_width), total))
    return f"Set the width of table {table_index}."


@word.tool(Effect.CHANGES)
def auto_fit_table_columns(context: Context, filename: str, table_index: int) -> str:
    """Let the columns of a table (from 0) take the widths that their contents need."""
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        # Word measures the text itself. The estimate is for programs that do not.
        needed = [_CHARACTER + _MARGINS] * grid.width
        for cell in (cell for cell in grid.cells if cell.span == 1):
            longest = min(40, max(map(len, cell.text.split("\n"))))
            needed[cell.column] = max(needed[cell.column], longest * _CHARACTER + _MARGINS)
        grid.set_column_widths(_scaled(needed, min(sum(needed), document.text_width)))
        put(grid.table, "tblPr/tblLayout", type="autofit")
        put(grid.table, "tblPr/tblW", w=0, type="auto")
        for cell in grid.cells:
            cell.put("tcW", w=0, type="auto")
    return f"The columns of table {table_index} now fit their contents."


@word.tool(Effect.CHANGES)
def set_table_cell_padding(
    context: Context,
    filename: str,
    table_index: int,
    row_index: int,
    col_index: int,
    top: float | None = None,
    bottom: float | None = None,
    left: float | None = None,
    right: float | None = None,
    unit: str = "points",
) -> str:
    """Set a cell's padding in points, inches, cm, or percent of its width. Indexes start at 0."""
    sides = {"top": top, "bottom": bottom, "left": left, "right": right}
    if not (given := {side: size for side, size in sides.items() if size is not None}):
        raise ToolError("Give at least one of top, bottom, left and right.")
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        cell = grid.cell(row_index, col_index)
        width = cell.width(grid.column_widths(document.text_width))
        for side, size in given.items():
            cell.put(f"tcMar/{side}", w=_twips(size, unit, width, least=0), type="dxa")
    return f"Set the padding of row {row_index}, column {col_index} of table {table_index}."


def _twips(size: float, unit: str, whole: int, least: int = 20) -> int:
    units = {"points": 20, "inches": 1440, "cm": 1440 / 2.54, "percent": whole / 100}
    unit = choose("unit", unit, units)
    if not least <= size * units[unit] <= MAX_TWIPS:
        raise ToolError(
            f"{size:g} {unit} is out of range. Give from {least // 20} to {MAX_TWIPS // 20} points."
        )
    return round(size * units[unit])


def _scaled(widths: list[int], total: int) -> list[int]:
    return [max(1, round(width * total / sum(widths))) for width in widths]


def _fix(grid: Grid, widths: list[int]) -> None:
    grid.set_column_widths(widths)
    put(grid.table, "tblPr/tblLayout", type="fixed")

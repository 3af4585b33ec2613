"""Tools for a table's borders, shading and alignment."""

from collections.abc import Iterable

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._word.document import pick
from cowork_servers._word.formatting import Font, rgb
from cowork_servers._word.grid import Cell, Grid
from cowork_servers._word.markup import children, drop, put
from cowork_servers._word.storage import editing
from cowork_servers._word.tools import word

# A line's kind, and its weight in eighths of a point.
_BORDERS = {
    "none": ("nil", 0),
    "single": ("single", 4),
    "double": ("double", 4),
    "thick": ("single", 18),
    "dashed": ("dashed", 4),
    "dotted": ("dotted", 4),
}
_PATTERNS = (
    *("clear", "solid", "horzStripe", "vertStripe", "diagStripe", "horzCross", "diagCross"),
    *(f"pct{share}" for share in range(5, 100, 5)),
)


@word.tool(Effect.CHANGES)
def format_table(
    context: Context,
    filename: str,
    table_index: int,
    has_header_row: bool | None = None,
    border_style: str | None = None,
    shading: list[str] | None = None,
) -> str:
    """Format a table, counted from 0. A header row is bold and repeats on each page.

    `border_style` is none, single, double, thick, dashed or dotted. `shading` is a hex RGB colour
    for each row from the top; "" skips a row.
    """
    if has_header_row is None and not border_style and not shading:
        raise ToolError("Give at least one of has_header_row, border_style and shading.")
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        if has_header_row is not None:
            _set_header(grid, has_header_row)
        if border_style:
            line, weight = _BORDERS[choose("border_style", border_style, _BORDERS)]
            drop(grid.table, "w:tr/w:tc/w:tcPr/w:tcBorders")
            for side in ("top", "left", "bottom", "right", "insideH", "insideV"):
                put(grid.table, f"tblPr/tblBorders/{side}", val=line, sz=weight, color="auto")
        if shading and len(shading) > len(grid.rows):
            raise ToolError(f"Give one colour for each row: {len(grid.rows)} at most.")
        for row, color in enumerate(shading or ()):
            if color:
                _shade(grid.cells_of(row), color)
    return f"Formatted table {table_index}."


@word.tool(Effect.CHANGES)
def set_table_cell_shading(
    context: Context,
    filename: str,
    table_index: int,
    row_index: int,
    col_index: int,
    fill_color: str,
    pattern: str = "clear",
) -> str:
    """Fill a cell with a hex RGB colour. Indexes start at 0.

    `pattern` is "clear" or "solid" for a plain fill, or a hatching such as "pct20" or "diagStripe".
    """
    with editing(context, filename) as document:
        cell = Grid.of(document, table_index).cell(row_index, col_index)
        _shade([cell], fill_color, choose("pattern", pattern, _PATTERNS))
    return f"Shaded row {row_index}, column {col_index} of table {table_index}."


@word.tool(Effect.CHANGES)
def apply_table_alternating_rows(
    context: Context,
    filename: str,
    table_index: int,
    color1: str = "FFFFFF",
    color2: str = "F2F2F2",
) -> str:
    """Fill rows 0, 2, 4... of a table (from 0) with hex RGB `color1`, and the rest with `color2`.

    A header row that highlight_table_header or format_table marked keeps its own fill.
    """
    colors = rgb(color1), rgb(color2)
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        for row in range(grid.header_rows, len(grid.rows)):
            _shade(grid.cells_of(row), colors[row % 2])
    return f"Shaded the rows of table {table_index}."


@word.tool(Effect.CHANGES)
def highlight_table_header(
    context: Context,
    filename: str,
    table_index: int,
    header_color: str = "4472C4",
    text_color: str = "FFFFFF",
) -> str:
    """Make the first row of a table (from 0) a bold header, with a hex RGB fill and text colour."""
    with editing(context, filename) as document:
        grid = Grid.of(document, table_index)
        _set_header(grid, True, rgb(text_color))
        _shade(grid.cells_of(0), header_color)
    return f"Highlighted the header of table {table_index}."


@word.tool(Effect.CHANGES)
def set_table_cell_alignment(
    context: Context,
    filename: str,
    table_index: int,
    row_index: int,
    col_index: int,
    horizontal: str = "left",
    vertical: str = "top",
) -> str:
    """Align a cell's text: left, center, right or justify, and top, center or bottom.

    Indexes start at 0.
    """
    with editing(context, filename) as document:
        _align([Grid.of(document, table_index).cell(row_index, col_index)], horizontal, vertical)
    return f"Aligned row {row_index}, column {col_index} of table {table_index}."


@word.tool(Effect.CHANGES)
def set_table_alignment_all(
    context: Context,
    filename: str,
    table_index: int,
    horizontal: str = "left",
    vertical: str = "top",
) -> str:
    """Align all of a table (from 0): left, center, right or justify; top, center or bottom."""
    with editing(context, filename) as document:
        _align(Grid.of(document, table_index).cells, horizontal, vertical)
    return f"Aligned the cells of table {table_index}."


def _set_header(grid: Grid, header: bool, color: str | None = None) -> None:
    row = pick("row", grid.rows, 0)
    drop(row, "w:trPr/w:tblHeader")
    if header:
        put(row, "trPr/tblHeader")
    for cell in grid.cells_of(0):
        for run in cell.runs_to_format():
            Font(bold=header, color=color).apply(run)


def _shade(cells: Iterable[Cell], color: str, pattern: str = "clear") -> None:
    fill = rgb(color)
    # The pattern is drawn over the fill, so a solid one in the automatic colour would be black.
    ink = fill if pattern == "solid" else "auto"
    for cell in cells:
        cell.put("shd", val=pattern, color=ink, fill=fill)


def _align(cells: Iterable[Cell], horizontal: str, vertical: str) -> None:
    across = choose("horizontal alignment", horizontal, ("left", "center", "right", "justify"))
    down = choose("vertical alignment", vertical, ("top", "center", "bottom"))
    for cell in cells:
        cell.put("vAlign", val=down)
        for paragraph in children(cell.elements[0], "p"):
            put(paragraph, "pPr/jc", val="both" if across == "justify" else across)

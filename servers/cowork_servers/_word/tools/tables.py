"""Tools that add tables, and change their cells and text."""

from copy import deepcopy
from itertools import zip_longest

from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._word.blocks import remove
from cowork_servers._word.document import Document
from cowork_servers._word.formatting import Font
from cowork_servers._word.grid import MAX_COLUMNS, Cell, Grid
from cowork_servers._word.markup import children, new, put, select, tag_of
from cowork_servers._word.runs import new_paragraph, new_run
from cowork_servers._word.storage import editing
from cowork_servers._word.styles import Styles, id_of
from cowork_servers._word.tools import word

_MAX_CELLS = 10_000


@word.tool(Effect.ADDS)
def add_table(
    context: Context, filename: str, rows: int, cols: int, data: list[list[str]] | None = None
) -> str:
    """Add a table with borders at the end. `data` is its rows, the header row included."""
    if rows < 1 or not 1 <= cols <= MAX_COLUMNS or rows * cols > _MAX_CELLS:
        raise ToolError(f"A table has 1 to {MAX_COLUMNS} columns and 1 to {_MAX_CELLS:,} cells.")
    data = data or []
    if len(data) > rows or any(len(row) > cols for row in data):
        raise ToolError(f"The data needs rows={len(data)} and cols={max(map(len, data))}.")
    with editing(context, filename) as document:
        table = new("tbl")
        put(table, "tblPr/tblStyle", val=id_of(Styles(document).require("Table Grid", "table")))
        for texts in data + [[]] * (rows - len(data)):
            padded = zip_longest(texts, range(cols))
            table.append(new("tr", *(new("tc", new_paragraph(text or "")) for text, _ in padded)))
        Grid(table).set_column_widths([document.text_width // cols] * cols)
        if any(tag_of(last) == "tbl" for last in document.blocks[-1:]):
            # Word joins tables that touch.
            document.append(new("p"))
        document.append(table)
    return f"Added table {len(document.tables) - 1} to {document.name}."


@word.tool(Effect.CHANGES)
def format_table_cell_text(
    context: Context,
    filename: str,
    table_index: int,
    row_index: int,
    col_index: int,
    text_content: str | None = None,
    bold: bool | None = None,
    italic: bool | None = None,
    underline: bool | None = None,
    color: str | None = None,
    font_size: int | None = None,
    font_name: str | None = None,
) -> str:
    """Replace a cell's text with `text_content`, format it, or both. Indexes start at 0.

    `color` is hex RGB, and `font_size` is in points.
    """
    font = Font(font_name, font_size, bold, italic, color, underline)
    if text_content is None and font == Font():
        raise ToolError("Give text_content, some formatting, or both.")
    with editing(context, filename) as document:
        cell = Grid.of(document, table_index).cell(row_index, col_index)
        if text_content is not None:
            _fill(document, cell, text_content)
        for run in cell.runs_to_format():
            font.apply(run)
    return f"Updated row {row_index}, column {col_index} of table {table_index}."


@word.tool(Effect.CHANGES)
def merge_table_cells(
    context: Context,
    filename: str,
    table_index: int,
    start_row: int,
    start_col: int,
    end_row: int,
    end_col: int,
) -> str:
    """Merge a rectangle of cells, keeping their text. Indexes start at 0; ends are included."""
    with editing(context, filename) as document:
        Grid.of(document, table_index).merge(start_row, start_col, end_row, end_col)
    return f"Merged rows {start_row} to {end_row}, columns {start_col} to {end_col}."


@word.tool(Effect.CHANGES)
def merge_table_cells_horizontal(
    context: Context, filename: str, table_index: int, row_index: int, start_col: int, end_col: int
) -> str:
    """Merge cells of one row, keeping their text. Indexes start at 0; `end_col` is included."""
    corners = (row_index, start_col, row_index, end_col)
    return merge_table_cells(context, filename, table_index, *corners)


@word.tool(Effect.CHANGES)
def merge_table_cells_vertical(
    context: Context, filename: str, table_index: int, col_index: int, start_row: int, end_row: int
) -> str:
    """Merge cells of one column, keeping their text. Indexes start at 0; `end_row` is included."""
    corners = (start_row, col_index, end_row, col_index)
    return merge_table_cells(context, filename, table_index, *corners)


def _fill(document: Document, cell: Cell, text: str) -> None:
    """Replace a cell's content, keeping the look of its first paragraph and first run."""
    element, run = cell.elements[0], new_run(text)
    layout = [found for p in children(element, "p")[:1] for found in select(p, "w:pPr")]
    run[:0] = [
        deepcopy(found) for old in cell.runs_to_format()[:1] for found in select(old, "w:rPr")
    ]
    remove(document, select(element, "*[not(self::w:tcPr)]"))
    element.append(new("p", *layout, run))

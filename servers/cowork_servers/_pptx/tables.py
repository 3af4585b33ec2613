"""Drawing a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from cowork_servers._kit import ToolError
from cowork_servers._pptx.schemes import Rgb, color_xml, ink_on, paint
from cowork_servers._pptx.shelf import Box
from cowork_servers._pptx.text import Alignment, Font, write

MAX_SIDE = 75


@dataclass(frozen=True)
class Band:
    """How the header's cells look, or the others."""

    font_size: int
    fill: Rgb | None = None
    bold: bool | None = None

    def apply(self, cell: Any) -> None:
        ink = [*ink_on(self.fill)] if self.fill else None
        Font(font_size=self.font_size, bold=self.bold, color=ink).apply(cell.text_frame)
        Alignment(None, "middle").apply(cell.text_frame, cell)
        if self.fill:
            paint(cell.fill, self.fill)


def padded(data: Sequence[Sequence[str]], rows: int, columns: int) -> list[list[str]]:
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise ToolError(f"A table has from 1 to {MAX_SIDE} rows, and as many columns.")
    widest = max(map(len, data), default=0)
    if len(data) > rows or widest > columns:
        raise ToolError(f"The data needs {len(data)} rows and {widest} columns. Ask for as many.")
    return [[*row, *[""] * (columns - len(row))] for row in [*data, *[()] * (rows - len(data))]]


def draw_table(
    slide: Any, box: Box, rows: Sequence[Sequence[str]], header: Band | None, body: Band
) -> Any:
    shape = slide.shapes.add_table(len(rows), len(rows[0]), *box)
    shape.table.first_row = header is not None
    for at, (row, texts) in enumerate(zip(shape.table.rows, rows, strict=True)):
        for cell, text in zip(row.cells, texts, strict=True):
            write(cell.text_frame, text)
            (header if header and at == 0 else body).apply(cell)
    return shape


def rule(table: Any, color: Rgb) -> None:
    """Give each cell a line of one point on every side."""
    fill = f"<a:solidFill>{color_xml(color)}</a:solidFill>"
    for cell in table.iter_cells():
        cell._tc.get_or_add_tcPr()[:0] = (
            parse_xml(f'<a:ln{side} {nsdecls("a")} w="12700">{fill}</a:ln{side}>')
            for side in "LRTB"
        )

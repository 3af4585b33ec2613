"""Paragraphs, pictures and tables as reportlab's flowables."""

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docx.shared import Emu
from reportlab.platypus import Flowable, Image, PageBreak, Table

from cowork_servers._kit import ToolError
from cowork_servers._kit.pictures import decode
from cowork_servers._word.document import Document
from cowork_servers._word.grid import Cell, Grid
from cowork_servers._word.markup import Element, children, number, select, tag_of, value
from cowork_servers._word.pdf.text import Typesetter, hex_color
from cowork_servers._word.runs import runs_of
from cowork_servers._word.styles import Styles

_PADDING = 4
_NARROWEST = 3 * _PADDING
_DEEPEST = 3
_VERTICAL = {"center": "MIDDLE", "bottom": "BOTTOM"}


class Flow:
    """Sizes are in points. `height` is the most that a page has room for."""

    def __init__(self, document: Document, height: float) -> None:
        self._document = document
        self._height = height
        self._styles = Styles(document)
        self.text = Typesetter(document)

    def blocks(self, container: Element, width: float, label: str = "") -> list[Flowable]:
        """Set what a body, cell, header or note holds. `label` goes before its first paragraph."""
        flowables: list[Flowable] = []
        for block in children(container, "p", "tbl"):
            if tag_of(block) == "tbl":
                flowables += self._table(block, width)
            else:
                flowables += self._paragraph(block, width, label or self.text.list_label(block))
            label = ""
        if container is self._document.body:
            return flowables
        return [each for each in flowables if not isinstance(each, PageBreak)]

    def notes(self, width: float) -> Iterator[Flowable]:
        """The notes whose marks have been set."""
        for kind, marks in self.text.notes.items():
            entries = self._document.select(f"{kind}s", f"w:{kind}")
            by_id = {value(entry, "@w:id"): entry for entry in entries}
            for note_id, label in dict(marks).items():
                if note_id in by_id:
                    yield from self.blocks(by_id[note_id], width, label)

    def _paragraph(self, paragraph: Element, width: float, label: str) -> Iterator[Flowable]:
        pieces = [piece for run in runs_of(paragraph) for piece in run if tag_of(piece) != "rPr"]
        if not pieces:
            yield self.text.paragraph(paragraph, [], width, label)
        for kind, group in groupby(pieces, _kind):
            if kind == "text":
                yield self.text.paragraph(paragraph, list(group), width, label)
                label = ""
            elif kind == "page":
                yield from (PageBreak() for _ in group)
            else:
                yield from (self._picture(drawing, width) for drawing in group)

    def _picture(self, drawing: Element, room: float) -> Flowable:
        link = self._document.part.rels.get(value(drawing, ".//a:blip/@r:embed"))
        if link is None or link.is_external:
            raise ToolError("A picture is not stored in the document. Delete its paragraph first.")
        picture = decode(link.target_ref, link.target_part.blob)
        picture.convert("RGBA").save(data := io.BytesIO(), "PNG", compress_level=1)
        width, height = (max(1, Emu(number(drawing, f".//wp:extent/@c{a}")).pt) for a in "xy")
        scale = min(1, room / width, 0.9 * self._height / height)
        return Image(data, width * scale, height * scale, hAlign="LEFT")

    def _table(self, table: Element, room: float) -> Iterator[Flowable]:
        if not (grid := Grid(table)).cells:
            return
        if len(select(table, "ancestor::w:tbl")) >= _DEEPEST or grid.width * _NARROWEST > room:
            raise ToolError("A table is too wide or too deeply nested for the page. Split it up.")
        stated = [max(0, each / 20 - _NARROWEST) for each in grid.column_widths(int(20 * room))]
        scale = min(1, (room - grid.width * _NARROWEST) / (sum(stated) or 1))
        widths = [_NARROWEST + each * scale for each in stated]
        rows: list[list[Any]] = [[""] * grid.width for _ in grid.rows]
        commands: list[Any] = [
            (f"{side}PADDING", (0, 0), (-1, -1), _PADDING) for side in ("LEFT", "RIGHT")
        ]
        if self._is_ruled(table):
            commands.append(("GRID", (0, 0), (-1, -1), 0.5, "#000000"))
        for cell in grid.cells:
            inner = cell.width(widths) - 2 * _PADDING
            rows[cell.row][cell.column] = self.blocks(cell.elements[0], inner) or ""
            commands += _cell_commands(cell)
        repeated = grid.header_rows if grid.header_rows < len(rows) else 0
        yield Table(
            rows, widths, None, commands, repeated, splitInRow=1, hAlign="LEFT", spaceAfter=8
        )

    def _is_ruled(self, table: Element) -> bool:
        for source in (table, *self._styles.lineage(value(table, "w:tblPr/w:tblStyle/@w:val"))):
            if borders := select(source, "w:tblPr/w:tblBorders/*"):
                return any(value(border, "@w:val") not in ("nil", "none") for border in borders)
        return False


def _kind(piece: Element) -> str:
    if value(piece, "self::w:br/@w:type") == "page":
        return "page"
    # A picture in a header or note is linked from that part, not from the body's.
    return "picture" if select(piece, "self::w:drawing[ancestor::w:body]//a:blip") else "text"


def _cell_commands(cell: Cell) -> Iterator[tuple[Any, ...]]:
    area = (cell.column, cell.row), (cell.column + cell.span - 1, cell.row + len(cell.elements) - 1)
    if area[0] != area[1]:
        yield "SPAN", *area
    if fill := hex_color(value(cell.elements[0], "w:tcPr/w:shd/@w:fill")):
        yield "BACKGROUND", *area, fill
    yield "VALIGN", *area, _VERTICAL.get(value(cell.elements[0], "w:tcPr/w:vAlign/@w:val"), "TOP")

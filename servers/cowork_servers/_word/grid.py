"""A table as rows and columns, whichever of its cells are merged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeVar

from cowork_servers._kit import ToolError
from cowork_servers._word.document import Document, pick
from cowork_servers._word.markup import Element, children, drop, new, number, put, select
from cowork_servers._word.runs import runs_of, text_in

_Size = TypeVar("_Size", int, float)

MAX_COLUMNS = 63
"""Word's own limit."""


@dataclass(eq=False)
class Cell:
    row: int
    column: int
    span: int
    elements: list[Element] = field(default_factory=list)
    """One for each row that the cell covers. The first holds its content."""

    @property
    def text(self) -> str:
        return text_in(self.elements[0])

    def width(self, column_widths: Sequence[_Size]) -> _Size:
        return sum(
            column_widths[self.column + 1 : self.column + self.span], column_widths[self.column]
        )

    def runs_to_format(self) -> list[Element]:
        """An empty cell is given a run, which keeps its formatting for the text to come."""
        paragraphs = children(self.elements[0], "p")
        if paragraphs and not any(list(runs_of(paragraph)) for paragraph in paragraphs):
            paragraphs[0].append(new("r"))
        return [run for paragraph in paragraphs for run in runs_of(paragraph)]

    def put(self, path: str, /, **attributes: object) -> None:
        for element in self.elements:
            put(element, f"tcPr/{path}", **attributes)


class Grid:
    def __init__(self, table: Element) -> None:
        self.table = table
        self.rows = children(table, "tr")
        self.cells: list[Cell] = []
        self._covering: dict[tuple[int, int], Cell] = {}
        for index, row in enumerate(self.rows):
            self._read(index, row)
        self.width = max((cell.column + cell.span for cell in self.cells), default=0)

    @classmethod
    def of(cls, document: Document, index: int) -> "Grid":
        return cls(pick("table", document.tables, index))

    @property
    def header_rows(self) -> int:
        """How many rows at the top repeat on each page."""
        marked = "w:trPr/w:tblHeader[not(@w:val='0' or @w:val='false' or @w:val='off')]"
        return len(list(takewhile(lambda row: select(row, marked), self.rows)))

    def cell(self, row: int, column: int) -> Cell:
        """The cell that covers a position."""
        pick("row", self.rows, row)
        pick("column", range(self.width), column)
        if (row, column) not in self._covering:
            raise ToolError(f"Row {row} has no cell in column {column}. Choose another column.")
        return self._covering[row, column]

    def cells_of(self, row: int) -> list[Cell]:
        """Those that start in a row."""
        found = (self._covering.get((row, column)) for column in range(self.width))
        return [cell for cell in dict.fromkeys(found) if cell and cell.row == row]

    def texts(self) -> list[list[str]]:
        """A merged cell's text is at its first position, and its other positions are empty."""
        rows = [[""] * self.width for _ in self.rows]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.text
        return rows

    def column_widths(self, total: int) -> list[int]:
        """In twips. If the table does not state them all, equal shares of `total`."""
        stated = [number(each, "@w:w") for each in select(self.table, "w:tblGrid/w:gridCol")]
        if len(stated) >= self.width and all(width > 0 for width in stated):
            return stated[: self.width]
        return [max(1, total // self.width) for _ in range(self.width)]

    def set_column_widths(self, widths: list[int]) -> None:
        put(self.table, "tblGrid").extend([new("gridCol", w=width) for width in widths])
        put(self.table, "tblPr/tblW", w=sum(widths), type="dxa")
        for cell in self.cells:
            cell.put("tcW", w=cell.width(widths), type="dxa")

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        """Make one cell of a rectangle, keeping the content of all."""
        self.cell(top, left)
        self.cell(bottom, right)
        if top > bottom or left > right or (top, left) == (bottom, right):
            raise ToolError("Give two cells or more, with the start before the end.")
        rows, columns = range(top, bottom + 1), range(left, right + 1)
        cells = list(dict.fromkeys(self.cell(row, column) for row in rows for column in columns))
        if sum(cell.span * len(cell.elements) for cell in cells) != len(rows) * len(columns):
            raise ToolError("The range cuts through a merged cell. Take in all of that cell.")
        starts = [self.cell(row, left) for row in rows]
        kept = [cell.elements[row - cell.row] for row, cell in zip(rows, starts, strict=True)]
        width = sum(self.column_widths(9000)[left : right + 1])
        _gather([element for cell in cells for element in cell.elements], kept)
        for element in kept:
            put(element, "tcPr/tcW", w=width, type="dxa")
            if right > left:
                put(element, "tcPr/gridSpan", val=len(columns))
            if bottom > top:
                put(element, "tcPr/vMerge", val="restart" if element is kept[0] else "continue")

    def _read(self, index: int, row: Element) -> None:
        column = max(0, number(row, "w:trPr/w:gridBefore/@w:val"))
        for element in children(row, "tc"):
            span = max(1, number(element, "w:tcPr/w:gridSpan/@w:val"))
            if column + span > 4 * MAX_COLUMNS:
                raise ToolError(f"A table has over {4 * MAX_COLUMNS} columns, and cannot be read.")
            cell = self._covering.get((index - 1, column))
            continues = select(element, "w:tcPr/w:vMerge[not(@w:val='restart')]")
            if not (continues and cell and (cell.column, cell.span) == (column, span)):
                self.cells.append(cell := Cell(index, column, span))
            cell.elements.append(element)
            self._covering |= {(index, column + n): cell for n in range(span)}
            column += span


def _gather(elements: list[Element], kept: list[Element]) -> None:
    """Move all content to the first of `kept`, and remove the cells that are not kept."""
    content, staying = [], set(kept)
    for element in elements:
        if select(element, ".//w:r/*[not(self::w:rPr)]"):
            content += select(element, "*[not(self::w:tcPr)]")
        drop(element, "*[not(self::w:tcPr)]" if element in staying else ".")
    kept[0].extend(content or [new("p")])
    for element in kept[1:]:
        element.append(new("p"))

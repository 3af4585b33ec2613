"""A .pptx file as its audience sees it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import pptx
from pptx.oxml import parse_xml

from cowork_servers._kit import ToolError
from cowork_servers._kit.office import opening
from cowork_servers._kit.slides import chart_rows, select, table_rows, text_of
from pytest_cowork._grading.documents import Block
from pytest_cowork._grading.tables import MAX_CELLS
from pytest_cowork._grading.values import Percentage

MAX_SLIDES = 1_000
MAX_ELEMENTS = 1_000_000
MAX_CHARACTERS = 5_000_000

Cells = Sequence[Sequence[object]]

_SHAPE = "self::p:sp or self::p:grpSp or self::p:graphicFrame or self::p:pic"
_HIDDEN = "*/p:cNvPr[@hidden='1' or @hidden='true'] or */p:nvPr/p:ph[@type='sldNum']"
_SHAPES = f"(* | mc:AlternateContent/mc:Choice[1]/*)[{_SHAPE}][not({_HIDDEN})]"
_TITLE = "p:nvSpPr/p:nvPr/p:ph[@type='title' or @type='ctrTitle']"
_FRAME = "(p:xfrm | p:spPr/a:xfrm | p:grpSpPr/a:xfrm)[a:off and a:ext]"
_GRAPHIC = "a:graphic/a:graphicData"


@dataclass
class Slide:
    """Two are equal if they have the same content, however it is formatted or grouped."""

    title: str = ""
    boxes: list[str] = field(default_factory=list)
    tables: list[Cells] = field(default_factory=list)
    charts: list[Cells] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    """The titles of charts and of their axes."""
    pictures: list[bytes] = field(default_factory=list, repr=False)
    notes: str = ""
    hidden: bool = False

    def is_titled(self, title: str) -> bool:
        return Block(self.title).is_titled(title)

    def prose(self, graded: Sequence[Cells] = ()) -> str:
        """The text on the slide, less the tables in `graded`. No two boxes share a line."""
        # With a full stop, a title such as "Total" does not label whatever comes next.
        headings = [f"{t}." if t[-1:].isalpha() else t for t in (self.title, *self.captions)]
        return "\n".join([*headings, *self.boxes, _lines(self.tables, graded)])

    def data(self, graded: Sequence[Cells] = ()) -> str:
        return _lines(self.charts, graded)

    def everything(self) -> str:
        return "\n".join([self.prose(), self.data(), self.notes])


def read_deck(path: str, data: bytes, now: datetime) -> list[Slide]:
    """Shapes that are hidden, or lie wholly off the slide, are left out."""
    with opening(path, data, "deck") as file:
        deck = pptx.Presentation(file)
        if len(deck.slides) > MAX_SLIDES:
            raise ToolError(f"{path} has more than {MAX_SLIDES:,} slides.")
        reader = _Reader(path, deck.slide_width or math.inf, deck.slide_height or math.inf)
        return [reader.slide(slide.part) for slide in deck.slides]


class _Reader:
    """Counts what it reads, because a small file can show one large part many times."""

    def __init__(self, path: str, width: float, height: float) -> None:
        self._path, self._width, self._height = path, width, height
        self._elements = self._characters = self._cells = 0

    def slide(self, part: Any) -> Slide:
        root = self._counted(part.slide.element)
        slide = Slide(hidden=root.get("show") in ("0", "false"))
        ranks: list[tuple[bool, tuple[float, ...], int]] = []
        for shape, tops in self._shapes(root.cSld.spTree, ()):
            self._graphics(shape, part, slide)
            bodies = [*select(shape, "p:txBody"), *self._linked(shape, part, "dgm:relIds/@r:dm")]
            for text in filter(None, (text_of(body).strip() for body in bodies)):
                ranks.append((not select(shape, _TITLE), tops, len(ranks)))
                slide.boxes.append(text)
        if ranks:
            plain, _, at = min(ranks)
            text = slide.boxes.pop(at)
            slide.title, _, rest = text.partition("\n") if plain else (text, "", "")
            slide.boxes[at:at] = filter(None, [rest])
        if part.has_notes_slide:
            notes = self._counted(part.notes_slide.element)
            bodies = select(notes, ".//p:sp[p:nvSpPr/p:nvPr/p:ph/@type='body']")
            slide.notes = "\n".join(map(text_of, bodies)).strip()
        return slide

    def _shapes(self, group: Any, above: tuple[float, ...]) -> Iterator[tuple[Any, Any]]:
        """Each with how far down it is, after the same for each group around it."""
        for shape in select(group, _SHAPES):
            top = math.inf
            if frames := select(shape, _FRAME):
                corner, size = select(frames[0], "a:off | a:ext")
                left, top = float(corner.get("x")), float(corner.get("y"))
                right, bottom = left + float(size.get("cx")), top + float(size.get("cy"))
                # A group has coordinates of its own, so its members go where it goes.
                outside = left >= self._width or top >= self._height or min(right, bottom) < 0
                if outside and not above:
                    continue
            if shape.tag.endswith("}grpSp"):
                yield from self._shapes(shape, (*above, top))
            else:
                yield shape, (*above, top)

    def _graphics(self, shape: Any, part: Any, slide: Slide) -> None:
        slide.tables += map(table_rows, select(shape, f"{_GRAPHIC}/a:tbl"))
        for chart in self._linked(shape, part, "c:chart/@r:id"):
            slide.charts.append(rows := chart_rows(chart, Percentage))
            slide.captions += filter(None, map(text_of, select(chart, ".//c:title")))
            self._cells += len(rows) * len(rows[0])
            self._require(self._cells, MAX_CELLS, "values in charts")
        for link in select(shape, "p:blipFill/a:blip/@r:embed"):
            slide.pictures.append(part.related_part(link).blob)

    def _linked(self, shape: Any, part: Any, reference: str) -> list[Any]:
        links = select(shape, f"{_GRAPHIC}/{reference}")
        return [self._counted(parse_xml(part.related_part(link).blob)) for link in links]

    def _counted(self, root: Any) -> Any:
        self._elements += int(select(root, "count(.//*)"))
        self._characters += int(select(root, "string-length(.)"))
        self._require(self._elements, MAX_ELEMENTS, "XML elements")
        self._require(self._characters, MAX_CHARACTERS, "characters")
        return root

    def _require(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise ToolError(f"{self._path} has more than {most:,} {what}.")


def _lines(grids: Sequence[Cells], without: Sequence[Cells]) -> str:
    left_out = set(map(id, without))
    rows = (row for grid in grids if id(grid) not in left_out for row in grid)
    return "\n".join("\t".join("" if cell is None else str(cell) for cell in row) for row in rows)

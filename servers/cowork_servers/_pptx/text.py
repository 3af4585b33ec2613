"""Writing and formatting the text of a shape or a cell."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from cowork_servers._kit import Shape, ToolError
from cowork_servers._kit.slides import select
from cowork_servers._pptx.arguments import Color, FontSize, Name, Text, pick
from cowork_servers._pptx.schemes import rgb

_ALIGNMENTS = {
    name: getattr(PP_ALIGN, name.upper()) for name in ("left", "center", "right", "justify")
}
_ANCHORS = {name: getattr(MSO_ANCHOR, name.upper()) for name in ("top", "middle", "bottom")}


class Font(Shape):
    """A change of formatting. What is None stays as it is."""

    font_size: FontSize | None = None
    font_name: Name | None = None
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    color: Color | None = None

    def apply(self, frame: Any) -> None:
        for paragraph in frame.paragraphs:
            # An empty run holds the format for text that is written later.
            for run in paragraph.runs or [paragraph.add_run()]:
                self.apply_to_run(run)

    def apply_to_run(self, run: Any) -> None:
        size = Pt(self.font_size) if self.font_size else None
        given: dict[str, object] = {"size": size, "name": self.font_name or None}
        given |= {"bold": self.bold, "italic": self.italic, "underline": self.underline}
        for name, value in given.items():
            if value is not None:
                setattr(run.font, name, value)
        if self.color:
            run.font.color.rgb = rgb(self.color)


class Run(Font):
    text: Text


class Alignment:
    """Of paragraphs across their box, and of the text down it."""

    def __init__(self, across: str | None, down: str | None) -> None:
        down = "middle" if down == "center" else down
        self._across = pick("alignment", across, _ALIGNMENTS) if across else None
        self._down = pick("vertical alignment", down, _ANCHORS) if down else None

    def apply(self, frame: Any, cell: Any = None) -> None:
        if self._across:
            for paragraph in frame.paragraphs:
                paragraph.alignment = self._across
        if self._down:
            (frame if cell is None else cell).vertical_anchor = self._down


def write(frame: Any, text: str) -> None:
    """Replace the text. Each line looks as the one in its place did, or as the last."""
    old = [paragraph._p for paragraph in frame.paragraphs]
    for at, line in enumerate(text.split("\n")):
        model = old[min(at, len(old) - 1)]
        paragraph = frame._txBody.add_p()
        paragraph.extend(map(copy.deepcopy, select(model, "a:pPr")))
        run = paragraph.add_r(line)
        run[:0] = map(copy.deepcopy, select(model, "a:r[1]/a:rPr"))
        for link in select(run, "a:rPr/a:hlinkClick"):
            link.getparent().remove(link)
    for paragraph in old:
        frame._txBody.remove(paragraph)


def write_runs(frame: Any, runs: Sequence[Run], base: Font) -> None:
    """Replace the text. A run's own format is laid over `base`."""
    frame.clear()
    paragraph = frame.paragraphs[0]
    for run in runs:
        for at, line in enumerate(run.text.split("\n")):
            paragraph = frame.add_paragraph() if at else paragraph
            (added := paragraph.add_run()).text = line
            base.apply_to_run(added)
            run.apply_to_run(added)


def add_points(frame: Any, points: Sequence[str]) -> None:
    """A paragraph for each, one level deeper for each tab or two spaces that it begins with."""
    blank = () if frame.text.strip() else frame.paragraphs
    model = frame.paragraphs[-1]._p
    for point in points:
        paragraph = frame.add_paragraph()
        paragraph._p.extend(map(copy.deepcopy, select(model, "a:pPr")))
        paragraph.text = (text := point.lstrip(" \t"))
        paragraph.level = min(len(point[: len(point) - len(text)].expandtabs(2)) // 2, 8)
    for paragraph in blank:
        frame._txBody.remove(paragraph._p)


def bullet(frame: Any, numbered: bool = False) -> None:
    """Make a list of a plain box's paragraphs."""
    for paragraph in frame.paragraphs:
        paragraph.space_after = Pt(8)
        properties = paragraph._p.get_or_add_pPr()
        properties.attrib.update({"marL": "457200", "indent": "-457200"})
        tag = properties.tag.replace("pPr", "buAutoNum" if numbered else "buChar")
        mark = {"type": "arabicPeriod"} if numbered else {"char": "•"}
        properties.append(properties.makeelement(tag, mark))


def runs_of(frame: Any) -> Iterator[Any]:
    return (run for paragraph in frame.paragraphs for run in paragraph.runs)


def set_notes(slide: Any, text: str) -> None:
    if (frame := slide.notes_slide.notes_text_frame) is None:
        raise ToolError("This deck's notes pages have no place for text.")
    write(frame, text)

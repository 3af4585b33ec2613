"""Slide templates: what each holds where, and how one is filled in and drawn."""

import io
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Emu, Inches
from pydantic import Field

from cowork_servers._kit import Context, Shape, ToolError, choose
from cowork_servers._pptx import charts, tables
from cowork_servers._pptx.arguments import pick
from cowork_servers._pptx.fitting import Fit, Sizes
from cowork_servers._pptx.pictures import Picture, read_picture
from cowork_servers._pptx.schemes import TEXT, WHITE, Rgb, Scheme, paint, set_background
from cowork_servers._pptx.shelf import Box, Deck, move, remove
from cowork_servers._pptx.text import Alignment, Font, bullet, write

KINDS = {
    "text": "text",
    "bullets": "a line for each point",
    "numbers": "a line for each item, without its number",
    "card": "a first line that stands out, then any others",
    "step": "a few words",
    "table": "a line for each row, the header first, with | between cells",
    "chart": "like a table: `Month|Sales|Costs`, then `May|10|7.5`",
    "image": "the path of a picture, given among the images",
}

_MARK = "Template: "
_TITLE_RULE = [5.7, 19, 8, 0.7]
_LEAST_SIZE = 10


class Role(Shape):
    kind: str = "text"
    box: list[float]
    size: int = 18
    bold: bool = False
    align: str = "left"
    anchor: str = "top"


class Template(Shape):
    about: str
    dark: bool = False
    rules: list[list[float]] = Field(default_factory=list)
    roles: dict[str, Role]


@cache
def catalogue() -> dict[str, Template]:
    title = {"box": [5, 4, 90, 14.5], "size": 32, "bold": True, "anchor": "bottom"}
    found = tomllib.loads((files(__package__) / "templates.toml").read_text(encoding="utf-8"))
    for each in found.values():
        if "title" not in each["roles"]:
            each["roles"] = {"title": title} | each["roles"]
            each["rules"] = [_TITLE_RULE, *each.get("rules", ())]
    return {name: Template(**each) for name, each in found.items()}


class Filled:
    """A template with its content read and checked, so that drawing it cannot fail."""

    def __init__(
        self, context: Context, name: str, texts: Mapping[str, str], images: Mapping[str, str]
    ) -> None:
        self._template = pick("template", name, catalogue())
        roles = self._template.roles
        pictured = [role for role in roles if roles[role].kind == "image"]
        self._content: dict[str, Any] = {}
        for given, text in texts.items():
            role = choose(f"text role in {name}", given, (r for r in roles if r not in pictured))
            self._content[role] = _parsed(context, roles[role].kind, text) if text else None
        for given, path in images.items():
            role = choose(f"image role in {name}", given, pictured)
            self._content[role] = read_picture(context, path)
        pictures = (each for each in self._content.values() if isinstance(each, Picture))
        self.picture_bytes = sum(len(each.data) for each in pictures)

    def draw(self, deck: Deck, slide: Any, scheme: Scheme) -> list[str]:
        """Replace what an earlier template drew. Returns the roles that were left empty."""
        template = self._template
        for shape in list(slide.shapes):
            unused = shape.is_placeholder and shape.has_text_frame and not shape.text_frame.text
            if unused or shape.name.startswith(_MARK):
                remove(shape)
        set_background(slide, [scheme.dark, scheme.primary] if template.dark else [WHITE], 45)
        if title := self._content.get("title"):
            write(deck.title(slide).text_frame, title)
        if slide.shapes.title is not None:
            role = template.roles["title"]
            move(slide.shapes.title, deck.share(role.box))
            _set(slide.shapes.title, role, WHITE if template.dark else scheme.dark)
        for box in template.rules:
            _plate(slide, MSO_SHAPE.RECTANGLE, deck.share(box), scheme.accent).name = f"{_MARK}rule"
        for name, role in template.roles.items():
            if name != "title" and (content := self._content.get(name)) is not None:
                self._part(slide, role, deck.share(role.box), content, scheme).name = _MARK + name
        return [name for name in template.roles if self._content.get(name) is None]

    def _part(self, slide: Any, role: Role, box: Box, content: Any, scheme: Scheme) -> Any:
        match role.kind:
            case "table":
                return _table(slide, box, content, role.size, scheme)
            case "chart":
                shape = charts.draw_chart(slide, box, "column", content, charts.LEGENDS["bottom"])
                charts.recolor(shape.chart, scheme)
                return shape
            case "image":
                return _picture(slide, box, content)
            case "card":
                shape, ink = _plate(slide, MSO_SHAPE.RECTANGLE, box, scheme.light), TEXT
            case "step":
                shape, ink = _plate(slide, MSO_SHAPE.PENTAGON, box, scheme.primary), WHITE
            case _:
                shape, ink = slide.shapes.add_textbox(*box), WHITE if self._template.dark else TEXT
        write(shape.text_frame, content)
        if role.kind in ("bullets", "numbers"):
            bullet(shape.text_frame, numbered=role.kind == "numbers")
        _set(shape, role, ink, scheme.primary if role.kind == "card" else None)
        return shape


def _parsed(context: Context, kind: str, text: str) -> Any:
    if kind == "bullets":
        return re.sub(r"(?m)^[-•*] +", "", text)
    if kind not in ("table", "chart"):
        return text
    lines = [line.strip() for line in text.split("\n") if not re.fullmatch(r"[-|: ]*", line)]
    bare = (line[1:-1] if line[0] == line[-1] == "|" else line for line in lines)
    cells = [[cell.strip() for cell in line.split("|")] for line in bare]
    header, *rows = tables.padded(cells, len(cells), max(map(len, cells), default=0))
    if kind == "table":
        return [header, *rows]
    if any(len(name) > 255 for name in header):
        raise ToolError("The name of a series may have 255 characters at most.")
    series = [
        charts.Series(name=name, values=[*charts.numbers([row[at] for row in rows])])
        for at, name in enumerate(header[1:], 1)
    ]
    return charts.chart_data("column", [row[0] for row in rows], series, context.now)


def _set(shape: Any, role: Role, ink: Rgb, lead: Rgb | None = None) -> None:
    """With `lead`, the first line stands out in that colour and the others are smaller."""
    frame = shape.text_frame
    frame.word_wrap = True
    Font(font_size=18 if lead else role.size, bold=role.bold, color=[*ink]).apply(frame)
    if lead:
        frame.margin_left = frame.margin_right = frame.margin_top = Inches(0.2)
        first = Font(font_size=role.size, bold=True, color=[*lead])
        first.apply_to_run(frame.paragraphs[0].runs[0])
    Alignment(role.align, role.anchor).apply(frame)
    Fit(shape).resize(Sizes(_LEAST_SIZE, role.size))


def _plate(slide: Any, outline: MSO_SHAPE, box: Box, color: Rgb) -> Any:
    shape = slide.shapes.add_shape(outline, *box)
    paint(shape.fill, color)
    shape.line.fill.background()
    shape.shadow.inherit = False
    return shape


def _table(slide: Any, box: Box, rows: list[list[str]], size: int, scheme: Scheme) -> Any:
    """As high as its rows need, in smaller type if they are many."""
    left, top, width, height = box
    each = min(height // len(rows), Inches(0.5))
    size = max(8, min(size, int((Emu(each).pt - 8) / 1.2)))
    header, body = tables.Band(size, scheme.primary, bold=True), tables.Band(size, scheme.light)
    return tables.draw_table(slide, (left, top, width, Emu(each * len(rows))), rows, header, body)


def _picture(slide: Any, box: Box, picture: Picture) -> Any:
    """Whole, in the middle of the box."""
    left, top, width, height = box
    scale = min(width / picture.width, height / picture.height)
    wide, high = max(1, int(picture.width * scale)), max(1, int(picture.height * scale))
    corner = left + (width - wide) // 2, top + (height - high) // 2
    return slide.shapes.add_picture(io.BytesIO(picture.data), *corner, wide, high)

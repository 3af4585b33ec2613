"""The tool that gives slides the look of a colour scheme."""

from typing import Annotated, Any

from pydantic import Field

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._kit.slides import select, text_of
from cowork_servers._pptx import charts
from cowork_servers._pptx.arguments import MAX_LINES, Text
from cowork_servers._pptx.describing import kind_of, shapes_of
from cowork_servers._pptx.schemes import (
    SCHEMES,
    TEXT,
    WHITE,
    Scheme,
    has_dark_background,
    paint,
    scheme_named,
    set_background,
    set_theme,
)
from cowork_servers._pptx.shelf import Deck, editing
from cowork_servers._pptx.templates import Filled
from cowork_servers._pptx.text import Font
from cowork_servers._pptx.tools import pptx

_OPERATIONS = ("professional_slide", "theme", "enhance", "get_schemes")
_FILLED = "p:spPr/a:solidFill or (p:style and not(p:spPr/a:noFill))"


@pptx.tool(Effect.CHANGES)
def apply_professional_design(
    context: Context,
    operation: str,
    slide_index: int | None = None,
    slide_type: str = "title_content",
    color_scheme: str = "modern_blue",
    title: Text | None = None,
    content: Annotated[list[Text], Field(max_length=MAX_LINES)] | None = None,
    apply_to_existing: bool = True,
    enhance_title: bool = True,
    enhance_content: bool = True,
    enhance_shapes: bool = True,
    enhance_charts: bool = True,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Use a colour scheme: modern_blue, corporate_gray, elegant_green or warm_red. operation:

    - professional_slide: add a slide with `title` and the lines `content`. slide_type: title,
      title_content, content or blank.
    - enhance: recolour the title, text and tables, shapes and charts of the slide `slide_index`.
    - theme: set the deck's theme colours and, with apply_to_existing, enhance every slide.
    - get_schemes: list the schemes' colours.
    """
    operation = choose("operation", operation, _OPERATIONS)
    if operation == "get_schemes":
        return {"schemes": {name: vars(scheme) for name, scheme in SCHEMES.items()}}
    deck, scheme = editing(context, presentation_id), scheme_named(color_scheme)
    if operation == "professional_slide":
        _add(context, deck, slide_type, title or "", "\n".join(content or ()), scheme)
        return {"slide_index": len(deck.file.slides) - 1}
    slides = _slides(deck, operation, slide_index, apply_to_existing)
    if operation == "theme":
        for master in deck.file.slide_masters:
            set_theme(master, scheme)
    wanted = {"title": enhance_title, "shape": enhance_shapes, "chart": enhance_charts}
    wanted |= dict.fromkeys(("text", "table"), enhance_content)
    changed = 0
    for slide in slides:
        for shape in shapes_of(slide):
            if wanted.get(part := _part(slide, shape)):
                _recolor(shape, part, scheme, has_dark_background(slide))
                changed += 1
    return {"slides_enhanced": len(slides), "shapes_enhanced": changed}


def _add(context: Context, deck: Deck, kind: str, title: str, body: str, scheme: Scheme) -> None:
    kind = choose("slide type", kind, ("title", "title_content", "content", "blank"))
    if kind == "blank" and not (title or body):
        set_background(deck.add_slide(deck.usual_layout(6)), [scheme.light])
        return
    template, role = ("title_slide", "subtitle") if kind == "title" else ("bullet_list", "content")
    filled = Filled(context, template, {"title": title, role: body}, {})
    filled.draw(deck, deck.add_slide(deck.usual_layout(0 if kind == "title" else 5)), scheme)


def _slides(deck: Deck, operation: str, index: int | None, existing: bool) -> list[Any]:
    if operation == "theme":
        return list(deck.file.slides) if existing else []
    if index is None:
        raise ToolError("enhance needs slide_index. For every slide, use the operation theme.")
    return [deck.slide(index)]


def _part(slide: Any, shape: Any) -> str:
    if (kind := kind_of(shape)) != "text shape":
        return kind
    if shape == slide.shapes.title:
        return "title"
    if select(shape.element, _FILLED):
        return "shape"
    return "text" if text_of(shape.element) else "empty"


def _recolor(shape: Any, part: str, scheme: Scheme, dark: bool) -> None:
    match part:
        case "title":
            Font(bold=True, color=[*(WHITE if dark else scheme.dark)]).apply(shape.text_frame)
        case "text":
            Font(color=[*(WHITE if dark else TEXT)]).apply(shape.text_frame)
        case "shape":
            paint(shape.fill, scheme.primary)
            shape.line.fill.background()
            Font(color=[*WHITE]).apply(shape.text_frame)
        case "chart":
            charts.recolor(shape.chart, scheme)
        case "table":
            for at, row in enumerate(shape.table.rows):
                header = at == 0 and shape.table.first_row
                for cell in row.cells:
                    paint(cell.fill, scheme.primary if header else scheme.light)
                    Font(color=[*(WHITE if header else TEXT)]).apply(cell.text_frame)

"""Tools that add and read slides."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._pptx import describing
from cowork_servers._pptx.arguments import Color, Text, pick
from cowork_servers._pptx.schemes import WHITE, Rgb, Scheme, scheme_named, set_background
from cowork_servers._pptx.shelf import editing, item, reading
from cowork_servers._pptx.text import write
from cowork_servers._pptx.tools import pptx

_ANGLES = {"horizontal": 0, "diagonal": 45, "vertical": 90}


@pptx.tool(Effect.ADDS)
def add_slide(
    context: Context,
    layout_index: int = 1,
    title: Text | None = None,
    background_type: str | None = None,
    background_colors: Annotated[list[Color], Field(max_length=10)] | None = None,
    gradient_direction: str = "horizontal",
    color_scheme: str = "modern_blue",
    presentation_id: str | None = None,
    position: int | None = None,
) -> dict[str, Any]:
    """Add a slide at the end, or at the index `position`, and list its placeholders.

    In a new deck, layout 0 is a title slide, 1 has a title and a list, 5 only a title, 6 nothing.
    background_type: solid, gradient or professional_gradient, of `background_colors` or else of
    the scheme's. gradient_direction: horizontal, vertical or diagonal.
    """
    deck = editing(context, presentation_id)
    layout, angle = deck.layout(layout_index), pick("direction", gradient_direction, _ANGLES)
    colors = _background(background_type, background_colors or [], scheme_named(color_scheme))
    places = range(len(deck.file.slides) + 1)
    index = places[-1] if position is None else item("position", position, places)
    slide = deck.add_slide(layout)
    order = deck.file.element.sldIdLst
    order.insert(index, order[-1])
    if title:
        write(deck.title(slide).text_frame, title)
    if colors:
        set_background(slide, colors, angle)
    return {"slide_index": index, "placeholders": describing.placeholders(slide)}


def _background(kind: str | None, given: Sequence[Rgb], scheme: Scheme) -> Sequence[Rgb]:
    if not kind:
        return given
    usual = {
        "solid": [scheme.light],
        "gradient": [WHITE, scheme.light],
        "professional_gradient": [scheme.dark, scheme.primary],
    }
    kind = choose("background type", kind, usual)
    if given and (len(given) == 1) != (kind == "solid"):
        raise ToolError("Give one colour for a solid background, and two or more for a gradient.")
    return given or usual[kind]


@pptx.tool(Effect.READS)
def get_slide_info(
    context: Context, slide_index: int, presentation_id: str | None = None
) -> dict[str, Any]:
    """A slide's layout, notes and shapes, each with its index, place and content."""
    return describing.slide(reading(context, presentation_id).slide(slide_index))


@pptx.tool(Effect.READS)
def extract_slide_text(
    context: Context, slide_index: int, presentation_id: str | None = None
) -> dict[str, Any]:
    """A slide's text by shape, with the rows of its tables and charts, and its notes."""
    return describing.slide_text(reading(context, presentation_id).slide(slide_index))


@pptx.tool(Effect.READS)
def extract_presentation_text(
    context: Context, presentation_id: str | None = None, include_slide_info: bool = True
) -> dict[str, Any]:
    """The text, tables, chart data and notes of every slide: by slide and shape, or as one text."""
    slides = reading(context, presentation_id).file.slides
    if not include_slide_info:
        return {"text": "\n\n".join(map(describing.plain_text, slides))}
    return {
        "slides": [{"slide_index": at} | describing.slide_text(s) for at, s in enumerate(slides)]
    }


@pptx.tool(Effect.READS)
def manage_slide_masters(
    context: Context,
    operation: str,
    master_index: int = 0,
    layout_index: int | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Describe masters and layouts. operation: list, get_layouts (of one master) or get_info.

    get_info gives the placeholders of the layout `layout_index`, or else of the master itself.
    """
    file = reading(context, presentation_id).file
    operation = choose("operation", operation, ("list", "get_layouts", "get_info"))
    masters = describing.masters(file)
    if operation == "list":
        found = [{"master_index": at, "layout_count": len(each)} for at, each in enumerate(masters)]
        return {"masters": found}
    layouts = item("master", master_index, masters)
    if layout_index is not None:
        indexes = [each["layout_index"] for each in layouts]
        if layout_index not in indexes:
            raise ToolError(f"Master {master_index} has no layout {layout_index}, only {indexes}.")
        return layouts[indexes.index(layout_index)]
    if operation == "get_layouts":
        return {
            "layouts": [{key: each[key] for key in ("layout_index", "name")} for each in layouts]
        }
    return {"placeholders": describing.placeholders(file.slide_masters[master_index])}

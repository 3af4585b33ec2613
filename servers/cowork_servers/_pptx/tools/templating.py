"""Tools that lay slides out by the built-in templates."""

import itertools
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from cowork_servers._kit import Context, Effect, Shape
from cowork_servers._pptx import charts, describing, storage
from cowork_servers._pptx.arguments import ANY_OBJECT, Name, Text, pick
from cowork_servers._pptx.schemes import Scheme, scheme_named
from cowork_servers._pptx.shelf import Deck, Shelf, editing
from cowork_servers._pptx.templates import KINDS, Filled, catalogue
from cowork_servers._pptx.text import Font, write
from cowork_servers._pptx.tools import pptx

_MOST_AT_ONCE = 50
_OUTLINES = {
    "business": ("Summary", "Results", "Market", "Risks", "Plan", "Resources", "Next steps"),
    "academic": ("Question", "Findings", "Method", "Earlier work", "Limits", "Conclusions"),
    "creative": ("The idea", "Impact", "Audience", "The story", "Look and feel", "Roll-out"),
}


class _Step(Shape):
    template_id: str
    content: dict[str, Text] = Field(
        {}, validation_alias=AliasChoices("content", "content_mapping")
    )
    images: dict[str, str] = Field({}, validation_alias=AliasChoices("images", "image_paths"))


@pptx.tool(Effect.READS)
def list_slide_templates(context: Context) -> list[dict[str, Any]]:
    """The built-in slide templates, each with the roles that content can fill."""
    return [
        {"template_id": name, "description": each.about, "roles": list(each.roles)}
        for name, each in catalogue().items()
    ]


@pptx.tool(Effect.READS)
def get_template_info(context: Context, template_id: str) -> dict[str, Any]:
    """What each role of a slide template takes, and its place in percent of the slide."""
    template = pick("template", template_id, catalogue())
    roles = {
        name: {"takes": KINDS[role.kind]}
        | dict(zip(("left", "top", "width", "height"), role.box, strict=True))
        for name, role in template.roles.items()
    }
    return {"description": template.about, "roles": roles}


@pptx.tool(Effect.CHANGES)
def apply_slide_template(
    context: Context,
    slide_index: int,
    template_id: str,
    color_scheme: str = "modern_blue",
    content_mapping: dict[str, Text] | None = None,
    image_paths: dict[str, str] | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Lay a template over a slide, with texts and picture paths by role.

    Empty placeholders and what an earlier template drew are removed. The title and the rest stay.
    """
    deck, scheme = editing(context, presentation_id), scheme_named(color_scheme)
    slide = deck.slide(slide_index)
    filled = Filled(context, template_id, content_mapping or {}, image_paths or {})
    deck.require_room(picture_bytes=filled.picture_bytes)
    return {"slide_index": slide_index, "empty_roles": filled.draw(deck, slide, scheme)}


@pptx.tool(Effect.ADDS)
def create_slide_from_template(
    context: Context,
    template_id: str,
    color_scheme: str = "modern_blue",
    content_mapping: dict[str, Text] | None = None,
    image_paths: dict[str, str] | None = None,
    layout_index: int = 1,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Add a slide from a template, with texts and picture paths by role. Other roles stay empty."""
    deck, scheme = editing(context, presentation_id), scheme_named(color_scheme)
    filled = Filled(context, template_id, content_mapping or {}, image_paths or {})
    deck.require_room(picture_bytes=filled.picture_bytes)
    empty = filled.draw(deck, deck.add_slide(deck.layout(layout_index)), scheme)
    return {"slide_index": len(deck.file.slides) - 1, "empty_roles": empty}


@pptx.tool(Effect.ADDS)
def create_presentation_from_templates(
    context: Context,
    template_sequence: Annotated[
        list[Annotated[_Step, ANY_OBJECT]], Field(min_length=1, max_length=_MOST_AT_ONCE)
    ],
    color_scheme: str = "modern_blue",
    presentation_title: Name | None = None,
    presentation_id: Name | None = None,
) -> dict[str, Any]:
    """Add a slide for each {"template_id", "content": {role: text}, "images": {role: path}}.

    They go at the end of the deck, or into a new one if none is open under the id.
    `presentation_title` goes into its properties.
    """
    scheme, deck = scheme_named(color_scheme), _open_or_new(context, presentation_id)
    slides: list[Filled] = []
    for step in template_sequence:
        slides.append(Filled(context, step.template_id, step.content, step.images))
        deck.require_room(len(slides), sum(each.picture_bytes for each in slides))
    layout = deck.usual_layout(5)
    deck = _shelved(context, deck)
    for filled in slides:
        filled.draw(deck, deck.add_slide(layout), scheme)
    if presentation_title is not None:
        deck.file.core_properties.title = presentation_title
    return deck.summary() | {"slides": describing.outline(deck.file)}


@pptx.tool(Effect.ADDS)
def auto_generate_presentation(
    context: Context,
    topic: Name,
    slide_count: Annotated[int, Field(ge=1, le=_MOST_AT_ONCE)] = 5,
    presentation_type: str = "business",
    color_scheme: str = "modern_blue",
    include_charts: bool = True,
    include_images: bool = False,
    presentation_id: Name | None = None,
) -> dict[str, Any]:
    """Add an outline to fill in: a title slide, then English headings over empty placeholders.

    It invents no content. presentation_type: business, academic or creative. The third slide gets
    an empty chart, and the second leaves its right half for a picture, if those are included.
    The slides go at the end of the deck, or into a new one if none is open under the id.
    """
    scheme, deck = scheme_named(color_scheme), _open_or_new(context, presentation_id)
    usual = pick("presentation type", presentation_type, _OUTLINES)
    deck.require_room(slide_count)
    cover = deck.usual_layout(0)
    deck = _shelved(context, deck)
    Filled(context, "title_slide", {"title": topic}, {}).draw(deck, deck.add_slide(cover), scheme)
    more = (f"Part {number}" for number in itertools.count(len(usual) + 1))
    for at, heading in zip(range(1, slide_count), itertools.chain(usual, more), strict=False):
        charted, pictured = include_charts and at == 2, include_images and at == 1
        slide = deck.add_slide(deck.usual_layout(5 if charted else 3 if pictured else 1))
        write(title := deck.title(slide).text_frame, heading)
        Font(bold=True, color=[*scheme.dark]).apply(title)
        if charted:
            _empty_chart(context, deck, slide, scheme)
    return deck.summary() | {"slides": describing.outline(deck.file)}


def _empty_chart(context: Context, deck: Deck, slide: Any, scheme: Scheme) -> None:
    series = [charts.Series(name="Series", values=[None])]
    data = charts.chart_data("column", ["Category"], series, context.now)
    box, legend = deck.share((5, 23, 90, 71)), charts.LEGENDS["bottom"]
    charts.recolor(charts.draw_chart(slide, box, "column", data, legend).chart, scheme)


def _open_or_new(context: Context, presentation_id: str | None) -> Deck:
    """A new one is not on the shelf yet, so that a call which is refused leaves none behind."""
    shelf = context.once(Shelf)
    name = presentation_id or shelf.current or ""
    return shelf.decks.get(name) or Deck(name, storage.blank(context.now))


def _shelved(context: Context, deck: Deck) -> Deck:
    shelf = context.once(Shelf)
    kept = shelf.decks.get(deck.id) or shelf.add(deck.file, deck.id)
    return editing(context, kept.id)

"""Tools that create, open, save and list decks."""

from typing import Any

from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._pptx import describing, storage
from cowork_servers._pptx.arguments import MAX_TEXT, Name
from cowork_servers._pptx.schemes import SCHEMES
from cowork_servers._pptx.shelf import MAX_OPEN, MAX_SLIDES, Deck, Shelf, editing, reading
from cowork_servers._pptx.tools import pptx


@pptx.tool(Effect.ADDS)
def create_presentation(context: Context, id: Name | None = None) -> dict[str, Any]:
    """Start an empty deck and make it the current one, which tools use when given no id.

    No file changes until save_presentation. Lengths are in inches, colours are [red, green, blue],
    and indexes count from 0.
    """
    return _overview(context.once(Shelf).add(storage.blank(context.now), id))


@pptx.tool(Effect.ADDS)
def create_presentation_from_template(
    context: Context, template_path: str, id: Name | None = None
) -> dict[str, Any]:
    """Start a deck as a copy of a .pptx or .potx file, slides included, and make it current."""
    file = storage.load(context, storage.file_name(context, template_path))
    return _overview(context.once(Shelf).add(file, id))


@pptx.tool(Effect.READS)
def open_presentation(context: Context, file_path: str, id: Name | None = None) -> dict[str, Any]:
    """Open a .pptx file and make it the current deck, which tools use when given no id.

    The file does not change until save_presentation. Indexes count from 0.
    """
    name = storage.file_name(context, file_path)
    return _overview(context.once(Shelf).add(storage.load(context, name), id, name))


@pptx.tool(Effect.CHANGES)
def save_presentation(
    context: Context, file_path: str, presentation_id: str | None = None
) -> dict[str, Any]:
    """Write a deck to a file, replacing any of that name. The deck stays open."""
    deck, name = reading(context, presentation_id), storage.file_name(context, file_path)
    storage.save(context, deck.file, name)
    deck.path, deck.unsaved = name, False
    return deck.summary()


@pptx.tool(Effect.READS)
def get_presentation_info(context: Context, presentation_id: str | None = None) -> dict[str, Any]:
    """An open deck's size in inches, slides, layouts and properties."""
    deck = reading(context, presentation_id)
    return _overview(deck) | {"properties": describing.properties(deck.file)}


@pptx.tool(Effect.READS)
def get_template_file_info(context: Context, template_path: str) -> dict[str, Any]:
    """The size, slides, layouts and properties of a .pptx or .potx file, without opening it."""
    name = storage.file_name(context, template_path)
    deck = Deck("", storage.load(context, name), name)
    found = _overview(deck) | {"properties": describing.properties(deck.file)}
    return {key: found[key] for key in found if key not in ("presentation_id", "unsaved_changes")}


@pptx.tool(Effect.CHANGES)
def set_core_properties(
    context: Context,
    title: Name | None = None,
    subject: Name | None = None,
    author: Name | None = None,
    keywords: Name | None = None,
    comments: Name | None = None,
    presentation_id: str | None = None,
) -> dict[str, str]:
    """Set the properties of a deck that are given. They do not show on any slide."""
    values = (title, subject, author, keywords, comments)
    if all(value is None for value in values):
        raise ToolError(f"Give at least one of: {', '.join(describing.PROPERTIES)}.")
    file = editing(context, presentation_id).file
    for name, value in zip(describing.PROPERTIES, values, strict=True):
        if value is not None:
            setattr(file.core_properties, name, value)
    return describing.properties(file)


@pptx.tool(Effect.READS)
def list_presentations(context: Context) -> dict[str, Any]:
    """The open decks, and which is the current one."""
    shelf = context.once(Shelf)
    return {"current": shelf.current, "presentations": [d.summary() for d in shelf.decks.values()]}


@pptx.tool(Effect.READS)
def switch_presentation(context: Context, presentation_id: str) -> dict[str, Any]:
    """Make an open deck the current one."""
    deck = reading(context, presentation_id)
    context.once(Shelf).current = deck.id
    return deck.summary()


@pptx.tool(Effect.READS)
def get_server_info(context: Context) -> dict[str, Any]:
    """This server's units, colour schemes and limits, and how many decks are open."""
    return {
        "name": pptx.name,
        "tool_count": len(pptx.tools()),
        "open_presentations": len(context.once(Shelf).decks),
        "units": {"lengths": "inches", "font sizes and line widths": "points"},
        "color_schemes": list(SCHEMES),
        "limits": {"open decks": MAX_OPEN, "slides": MAX_SLIDES, "characters in a text": MAX_TEXT},
    }


def _overview(deck: Deck) -> dict[str, Any]:
    return deck.summary() | {
        "slides": describing.outline(deck.file),
        "layouts": describing.layout_names(deck.file),
    }

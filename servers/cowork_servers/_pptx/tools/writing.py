"""Tools that write and fit text."""

import copy
from typing import Annotated, Any

from pptx.util import Pt
from pydantic import Field

from cowork_servers._kit import Context, Effect, ToolError, choose, not_found
from cowork_servers._kit.slides import text_of
from cowork_servers._pptx.arguments import (
    ANY_OBJECT,
    MAX_LINES,
    Color,
    FontSize,
    Length,
    Name,
    Offset,
    Text,
)
from cowork_servers._pptx.describing import kind_of, shapes_of
from cowork_servers._pptx.fitting import Fit, Sizes
from cowork_servers._pptx.schemes import paint
from cowork_servers._pptx.shelf import Deck, editing, remove
from cowork_servers._pptx.text import (
    Alignment,
    Font,
    Run,
    add_points,
    set_notes,
    write,
    write_runs,
)
from cowork_servers._pptx.tools import pptx

_OPERATIONS = ("add", "format", "format_runs", "validate", "delete", "notes")


@pptx.tool(Effect.CHANGES)
def populate_placeholder(
    context: Context,
    slide_index: int,
    placeholder_idx: int,
    text: Text,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Replace a placeholder's text, a paragraph for each line, and say whether it fits."""
    shape = _placeholder(editing(context, presentation_id), slide_index, placeholder_idx)
    write(shape.text_frame, text)
    return Fit(shape).report()


@pptx.tool(Effect.ADDS)
def add_bullet_points(
    context: Context,
    slide_index: int,
    placeholder_idx: int,
    bullet_points: Annotated[list[Text], Field(min_length=1, max_length=MAX_LINES)],
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Add points after those that a placeholder holds. A leading tab makes a sub-point."""
    shape = _placeholder(editing(context, presentation_id), slide_index, placeholder_idx)
    add_points(shape.text_frame, bullet_points)
    return {"text": text_of(shape.element)} | Fit(shape).report()


def _placeholder(deck: Deck, slide_index: int, idx: int) -> Any:
    holders = deck.slide(slide_index).placeholders
    found = {each.placeholder_format.idx: each for each in holders if each.has_text_frame}
    if idx not in found:
        raise not_found("text placeholder", idx, (f"{n} ({s.name})" for n, s in found.items()))
    return found[idx]


@pptx.tool(Effect.CHANGES)
def manage_text(
    context: Context,
    slide_index: int,
    operation: str,
    left: Offset = 1.0,
    top: Offset = 1.0,
    width: Length = 4.0,
    height: Length = 2.0,
    text: Text = "",
    shape_index: int | None = None,
    text_runs: Annotated[list[Annotated[Run, ANY_OBJECT]], Field(max_length=200)] | None = None,
    font_size: FontSize | None = None,
    font_name: Name | None = None,
    bold: bool | None = None,
    italic: bool | None = None,
    underline: bool | None = None,
    color: Color | None = None,
    bg_color: Color | None = None,
    alignment: str | None = None,
    vertical_alignment: str | None = None,
    auto_fit: bool = True,
    validation_only: bool = False,
    min_font_size: FontSize = 8,
    max_font_size: FontSize = 72,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Work on a slide's text. operation:

    - add: a new box at left, top, width and height (inches), with `text` or `text_runs`.
    - format, format_runs: restyle the shape `shape_index`, and replace its text if any is given.
    - validate: say whether that shape's text fits.
    - delete: remove that shape, of any kind. Later shapes' indexes go down.
    - notes: set the speaker's notes to `text`.

    A run has text, and may have font_size, font_name, bold, italic, underline and color.
    alignment: left, center, right or justify. vertical_alignment: top, middle or bottom.
    auto_fit shrinks text that overflows. validation_only says how it would fit and changes nothing.
    """
    deck = editing(context, presentation_id)
    slide, operation = deck.slide(slide_index), choose("operation", operation, _OPERATIONS)
    if operation in ("delete", "notes"):
        if validation_only:
            raise ToolError(f"validation_only does not go with {operation}.")
        if operation == "notes":
            set_notes(slide, text)
            return {"notes": text}
        remove(deck.shape(slide_index, shape_index))
        return {"shape_count": len(shapes_of(slide))}
    sizes, aligned = Sizes(min_font_size, max_font_size), Alignment(alignment, vertical_alignment)
    emphasis = {"bold": bold, "italic": italic, "underline": underline}
    font = Font(font_size=font_size, font_name=font_name, color=color, **emphasis)
    _require_content(operation, text, text_runs)
    if operation == "add":
        shape = slide.shapes.add_textbox(*deck.box(left, top, width, height))
        shape.text_frame.word_wrap = True
        result = deck.placed(slide, shape)
    else:
        shape, result = deck.shape(slide_index, shape_index, "text shape"), {}
    before = copy.deepcopy(shape.element)
    _fill(shape, text, text_runs, font)
    aligned.apply(shape.text_frame)
    if bg_color:
        paint(shape.fill, bg_color)
    if auto_fit:
        Fit(shape).resize(sizes)
    if not validation_only:
        return result | Fit(shape).report()
    report = Fit(shape).report()
    shape.element[:] = list(before)
    if operation == "add":
        remove(shape)
    return report | {"changed": False}


def _require_content(operation: str, text: str, runs: list[Run] | None) -> None:
    if text and runs:
        raise ToolError("Give text or text_runs, not both.")
    if (operation == "format_runs" and not runs) or (operation == "add" and not (text or runs)):
        raise ToolError(f"{operation} needs {'text' if operation == 'add' else 'text_runs'}.")


def _fill(shape: Any, text: str, runs: list[Run] | None, font: Font) -> None:
    if runs:
        write_runs(shape.text_frame, runs, font)
        return
    if text:
        write(shape.text_frame, text)
    font.apply(shape.text_frame)


@pptx.tool(Effect.CHANGES)
def optimize_slide_text(
    context: Context,
    slide_index: int,
    auto_resize: bool = True,
    auto_wrap: bool = True,
    optimize_spacing: bool = True,
    min_font_size: FontSize = 8,
    max_font_size: FontSize = 36,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Fit the text of each of a slide's shapes: wrap it, even its spacing out and shrink it."""
    slide = editing(context, presentation_id).slide(slide_index)
    sizes, results = Sizes(min_font_size, max_font_size), []
    for at, shape in enumerate(shapes_of(slide)):
        if kind_of(shape) != "text shape" or not text_of(shape.element).strip():
            continue
        if auto_wrap:
            shape.text_frame.word_wrap = True
        if optimize_spacing:
            for each in shape.text_frame.paragraphs:
                each.line_spacing, each.space_before, each.space_after = 1.0, Pt(0), Pt(4)
        if auto_resize:
            Fit(shape).resize(sizes)
        results.append({"shape_index": at} | Fit(shape).report())
    return {"shapes": results}

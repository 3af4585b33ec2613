"""Tools that add paragraphs, headings, lists and breaks."""

from copy import deepcopy

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._word.blocks import target, write_beside, write_last
from cowork_servers._word.document import Document
from cowork_servers._word.formatting import Font
from cowork_servers._word.lists import enlist, new_list
from cowork_servers._word.markup import Element, drop, new, put, select
from cowork_servers._word.runs import new_run
from cowork_servers._word.storage import editing
from cowork_servers._word.styles import Styles
from cowork_servers._word.tools import word


@word.tool(Effect.ADDS)
def add_paragraph(
    context: Context,
    filename: str,
    text: str,
    style: str | None = None,
    font_name: str | None = None,
    font_size: int | None = None,
    bold: bool | None = None,
    italic: bool | None = None,
    color: str | None = None,
) -> str:
    """Add a paragraph at the end. A newline in `text` is a line break within it.

    `style` is a name such as "List Bullet", "List Number" or "Quote". `font_size` is in points,
    and `color` is hex RGB such as 1F4E79.
    """
    with editing(context, filename) as document:
        paragraph = write_last(document, style=style)
        paragraph.append(Font(font_name, font_size, bold, italic, color).apply(new_run(text)))
    return _added(document, [paragraph])


@word.tool(Effect.ADDS)
def add_heading(
    context: Context,
    filename: str,
    text: str,
    level: int = 1,
    font_name: str | None = None,
    font_size: int | None = None,
    bold: bool | None = None,
    italic: bool | None = None,
    border_bottom: bool = False,
) -> str:
    """Add a heading at the end. `level` is 1 to 9, or 0 for the title. `font_size` is in points."""
    if not 0 <= level <= 9:
        raise ToolError("The level must be from 1 to 9, or 0 for the title.")
    with editing(context, filename) as document:
        paragraph = write_last(document, style=f"Heading {level}" if level else "Title")
        paragraph.append(Font(font_name, font_size, bold, italic).apply(new_run(text)))
        if border_bottom:
            put(paragraph, "pPr/pBdr/bottom", val="single", sz=6, space=1, color="auto")
    return _added(document, [paragraph])


@word.tool(Effect.ADDS)
def add_picture(
    context: Context, filename: str, image_path: str, width: float | None = None
) -> str:
    """Add a PNG, JPEG, GIF, BMP or TIFF picture at the end. `width` is in inches."""
    from cowork_servers._word.pictures import picture_run

    data = context.workspace.read(image_path)
    with editing(context, filename) as document:
        paragraph = document.append(new("p", picture_run(document, image_path, data, width)))
    return _added(document, [paragraph])


@word.tool(Effect.ADDS)
def add_page_break(context: Context, filename: str) -> str:
    """Add a page break at the end, as a paragraph of its own."""
    with editing(context, filename) as document:
        paragraph = document.append(new("p", new("r", new("br", type="page"))))
    return _added(document, [paragraph])


@word.tool(Effect.ADDS)
def insert_header_near_text(
    context: Context,
    filename: str,
    target_text: str | None = None,
    header_title: str | None = None,
    position: str = "after",
    header_style: str = "Heading 1",
    target_paragraph_index: int | None = None,
) -> str:
    """Insert the heading `header_title` "before" or "after" a paragraph.

    That is the one at `target_paragraph_index` (from 0), or else the first with `target_text`.
    """
    if not header_title:
        raise ToolError("Give the heading's text as header_title.")
    with editing(context, filename) as document:
        anchor = target(document, target_text, target_paragraph_index)
        added = write_beside(document, anchor, position, [header_title], header_style)
    return _added(document, added)


@word.tool(Effect.ADDS)
def insert_line_or_paragraph_near_text(
    context: Context,
    filename: str,
    target_text: str | None = None,
    line_text: str | None = None,
    position: str = "after",
    line_style: str | None = None,
    target_paragraph_index: int | None = None,
) -> str:
    """Insert the paragraph `line_text` "before" or "after" another.

    That is the one at `target_paragraph_index` (from 0), or else the first with `target_text`.
    Without `line_style` it is laid out like that paragraph, unless that is a heading.
    """
    if line_text is None:
        raise ToolError("Give the paragraph's text as line_text.")
    with editing(context, filename) as document:
        anchor = target(document, target_text, target_paragraph_index)
        [paragraph] = write_beside(document, anchor, position, [line_text], line_style)
        if not line_style and Styles(document).heading_level(anchor) is None:
            paragraph[:0] = [deepcopy(layout) for layout in select(anchor, "w:pPr")]
            drop(paragraph, "w:pPr/w:sectPr | w:pPr/w:pPrChange | w:pPr/w:rPr")
    return _added(document, [paragraph])


@word.tool(Effect.ADDS)
def insert_numbered_list_near_text(
    context: Context,
    filename: str,
    target_text: str | None = None,
    list_items: list[str] | None = None,
    position: str = "after",
    target_paragraph_index: int | None = None,
    bullet_type: str = "bullet",
) -> str:
    """Insert a list "before" or "after" a paragraph. `bullet_type` is "bullet" or "number".

    The paragraph is the one at `target_paragraph_index` (from 0), or else the first with
    `target_text`.
    """
    if not list_items:
        raise ToolError("Give at least one item in list_items.")
    numbered = choose("bullet_type", bullet_type, ("bullet", "number")) == "number"
    with editing(context, filename) as document:
        anchor = target(document, target_text, target_paragraph_index)
        items = write_beside(document, anchor, position, list_items, "List Paragraph")
        list_id = new_list(document, numbered=numbered)
        for item in items:
            enlist(item, list_id)
    return _added(document, items)


def _added(document: Document, paragraphs: list[Element]) -> str:
    start = document.paragraphs.index(paragraphs[0])
    more = f"s {start} to {start + len(paragraphs) - 1}" if len(paragraphs) > 1 else f" {start}"
    return f"Added paragraph{more} to {document.name}."

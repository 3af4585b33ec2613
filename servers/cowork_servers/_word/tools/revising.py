"""Tools that replace, delete and format text that is already there."""

from docx.oxml.ns import qn

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._word.blocks import matching, remove, write_beside
from cowork_servers._word.document import Document
from cowork_servers._word.formatting import Font
from cowork_servers._word.markup import MAX_TEXT, Element, put, select, storable, tag_of
from cowork_servers._word.runs import isolate, pattern_for, replace, text_of
from cowork_servers._word.storage import editing
from cowork_servers._word.styles import Styles
from cowork_servers._word.tools import word


@word.tool(Effect.CHANGES)
def search_and_replace(context: Context, filename: str, find_text: str, replace_text: str) -> str:
    """Replace literal, case-sensitive text everywhere: body, tables, headers, footers and notes.

    A match lies within one paragraph. The new text is formatted like its first character.
    """
    pattern, count, written = pattern_for(find_text), 0, 0
    with editing(context, filename) as document:
        for paragraph in (p for _, story in document.stories() for p in select(story, ".//w:p")):
            if not (spans := [match.span() for match in pattern.finditer(text_of(paragraph))]):
                continue
            if (written := written + len(spans) * len(replace_text)) > MAX_TEXT:
                raise ToolError(f"One call may write {MAX_TEXT:,} characters. Replace less.")
            replace(paragraph, spans, replace_text)
            count += 0 if select(paragraph, "ancestor::mc:Fallback") else len(spans)
        if not count:
            raise _absent(document, find_text)
    return f"Replaced {count} occurrence{'s' * (count != 1)} in {document.name}."


@word.tool(Effect.CHANGES)
def delete_paragraph(context: Context, filename: str, paragraph_index: int) -> str:
    """Delete a paragraph, counted from 0 outside tables. Later indexes drop by one."""
    with editing(context, filename) as document:
        paragraph = document.paragraph(paragraph_index)
        remove(document, [paragraph])
        left = len(document.paragraphs)
    return f"Deleted paragraph {paragraph_index}. Paragraphs left in {document.name}: {left}."


@word.tool(Effect.CHANGES)
def replace_paragraph_block_below_header(
    context: Context,
    filename: str,
    header_text: str,
    new_paragraphs: list[str],
    detect_block_end_fn: str | None = None,
) -> str:
    """Replace the paragraphs and tables below the heading whose whole text is `header_text`.

    `detect_block_end_fn` says where to stop: "next_heading" (default), or "same_level" to
    replace subsections too.
    """
    rules = ("next_heading", "same_level")
    rule = choose("detect_block_end_fn", detect_block_end_fn or rules[0], rules)
    with editing(context, filename) as document:
        styles = Styles(document)
        headings_first = sorted(document.paragraphs, key=lambda p: styles.heading_level(p) is None)
        heading = matching(styles, headings_first, header_text, exact=True)
        level = styles.heading_level(heading)
        deepest = max(1, level) if rule == "same_level" and level is not None else 9
        old = _until_heading(styles, _after(document, heading), deepest)
        return _swap(document, heading, old, new_paragraphs, None)


@word.tool(Effect.CHANGES)
def replace_block_between_manual_anchors(
    context: Context,
    filename: str,
    start_anchor_text: str,
    new_paragraphs: list[str],
    end_anchor_text: str | None = None,
    match_fn: str | None = None,
    new_paragraph_style: str | None = None,
) -> str:
    """Replace the paragraphs and tables between two paragraphs, which both stay.

    Without `end_anchor_text`, up to the next heading or the end. `match_fn` is "exact" (default:
    an anchor is a paragraph's whole text) or "contains".
    """
    exact = choose("match_fn", match_fn or "exact", ("exact", "contains")) == "exact"
    with editing(context, filename) as document:
        styles = Styles(document)
        start = matching(styles, document.paragraphs, start_anchor_text, exact=exact)
        later = _after(document, start)
        if end_anchor_text is None:
            old = _until_heading(styles, later, 9)
        else:
            paragraphs = [block for block in later if tag_of(block) == "p"]
            old = later[: later.index(matching(styles, paragraphs, end_anchor_text, exact=exact))]
        return _swap(document, start, old, new_paragraphs, new_paragraph_style)


@word.tool(Effect.CHANGES)
def format_text(
    context: Context,
    filename: str,
    paragraph_index: int,
    start_pos: int,
    end_pos: int,
    bold: bool | None = None,
    italic: bool | None = None,
    underline: bool | None = None,
    color: str | None = None,
    font_size: int | None = None,
    font_name: str | None = None,
) -> str:
    """Format a paragraph's characters from `start_pos` up to, not including, `end_pos`.

    All count from 0. `color` is hex RGB, and `font_size` is in points.
    """
    if (font := Font(font_name, font_size, bold, italic, color, underline)) == Font():
        raise ToolError(
            "Give at least one of bold, italic, underline, color, font_size, font_name."
        )
    with editing(context, filename) as document:
        paragraph = document.paragraph(paragraph_index)
        text = text_of(paragraph)
        if not 0 <= start_pos < end_pos <= len(text):
            raise ToolError(f"Positions must satisfy 0 <= start_pos < end_pos <= {len(text)}.")
        for run in isolate(paragraph, start_pos, end_pos):
            font.apply(run)
    return f"Formatted {text[start_pos:end_pos][:100]!r}."


@word.tool(Effect.ADDS)
def create_custom_style(
    context: Context,
    filename: str,
    style_name: str,
    bold: bool | None = None,
    italic: bool | None = None,
    font_size: int | None = None,
    font_name: str | None = None,
    color: str | None = None,
    base_style: str | None = None,
) -> str:
    """Define a new paragraph style, based on `base_style` or Normal, for paragraphs to name.

    `color` is hex RGB, and `font_size` is in points.
    """
    with editing(context, filename) as document:
        styles = Styles(document)
        base = styles.require(base_style or "Normal")
        if not (name := storable(style_name.strip(), 253)) or styles.find(name) is not None:
            raise ToolError(f"The style name {name!r} is empty or taken. Choose another.")
        style = styles.add(name, "paragraph", base)
        style.set(qn("w:customStyle"), "1")
        put(style, "qFormat")
        Font(font_name, font_size, bold, italic, color).apply(style)
    return f"Created the style {name!r} in {document.name}."


def _absent(document: Document, text: str) -> ToolError:
    return ToolError(
        f"{text[:200]!r} is in no paragraph of {document.name}. Letter case and spaces must match."
    )


def _after(document: Document, paragraph: Element) -> list[Element]:
    blocks = document.blocks
    return blocks[blocks.index(paragraph) + 1 :]


def _until_heading(styles: Styles, blocks: list[Element], deepest: int) -> list[Element]:
    for index, block in enumerate(blocks):
        if (level := styles.heading_level(block)) is not None and level <= deepest:
            return blocks[:index]
    return blocks


def _swap(
    document: Document, anchor: Element, old: list[Element], texts: list[str], style: str | None
) -> str:
    remove(document, old)
    write_beside(document, anchor, "after", texts, style)
    tables = sum(tag_of(block) == "tbl" for block in old)
    return (
        f"Paragraphs removed: {len(old) - tables}. Tables removed: {tables}. Added: {len(texts)}."
    )

"""Tools that read a document's text and structure."""

import re
from typing import Any

from lxml import etree

from cowork_servers._kit import Context, Effect
from cowork_servers._word.grid import Grid
from cowork_servers._word.markup import tag_of
from cowork_servers._word.places import in_the_flow, outside_the_flow
from cowork_servers._word.runs import pattern_for, text_in, text_of
from cowork_servers._word.storage import load, protection
from cowork_servers._word.styles import Styles
from cowork_servers._word.tools import word

_MOST_MATCHES = 100


@word.tool(Effect.READS)
def get_document_info(context: Context, filename: str) -> dict[str, Any]:
    """A document's properties, whether it is protected, and its counts of words and parts."""
    document = load(context, filename)
    names = ("title", "author", "subject", "keywords", "last_modified_by")
    properties = {name: getattr(document.properties, name) for name in names} | document.dates
    return {name: found for name, found in properties.items() if found} | {
        "word_count": len(text_in(document.body).split()),
        "paragraph_count": len(document.paragraphs),
        "table_count": len(document.tables),
        "protected": protection(document) is not None,
    }


@word.tool(Effect.READS)
def get_document_text(context: Context, filename: str) -> str:
    """The body's text in order: a line per paragraph or table row, with tabs between cells."""
    lines = []
    for block in load(context, filename).blocks:
        if tag_of(block) == "p":
            lines.append(text_of(block))
        else:
            for row in Grid(block).texts():
                lines.append("\t".join(re.sub("[\t\n]", " ", cell) for cell in row))
    return "\n".join(lines)


@word.tool(Effect.READS)
def get_document_outline(context: Context, filename: str) -> dict[str, Any]:
    """List paragraphs (index, style, first 100 characters) and tables (index, size, first row).

    Indexes start at 0, and paragraphs in tables have none. `elsewhere` is the text of headers,
    footers, notes and text boxes.
    """
    document = load(context, filename)
    styles = Styles(document)
    paragraphs: list[dict[str, Any]] = []
    tables: list[dict[str, Any]] = []
    for block in document.blocks:
        if tag_of(block) == "p":
            text = text_of(block)
            shown = text if len(text) <= 100 else f"{text[:100]}…"
            paragraphs.append(
                {"index": len(paragraphs), "style": styles.name(block), "text": shown}
            )
        else:
            grid = Grid(block)
            tables.append(
                {
                    "index": len(tables),
                    "after_paragraph": len(paragraphs) - 1 if paragraphs else None,
                    "rows": len(grid.rows),
                    "columns": grid.width,
                    "first_row": next(iter(grid.texts()), []),
                }
            )
    elsewhere = [
        place | {"text": text}
        for paragraph, place in outside_the_flow(document)
        if (text := text_of(paragraph).strip())
    ]
    return {"paragraphs": paragraphs, "tables": tables, "elsewhere": elsewhere}


@word.tool(Effect.READS)
def get_document_xml(context: Context, filename: str) -> str:
    """The raw XML of the document's main part."""
    return etree.tostring(load(context, filename).part.element, encoding="unicode")


@word.tool(Effect.READS)
def get_paragraph_text_from_document(
    context: Context, filename: str, paragraph_index: int
) -> dict[str, Any]:
    """The whole text and the style of one paragraph, counted from 0 outside tables."""
    document = load(context, filename)
    paragraph, styles = document.paragraph(paragraph_index), Styles(document)
    return {
        "index": paragraph_index,
        "text": text_of(paragraph),
        "style": styles.name(paragraph),
        "is_heading": styles.heading_level(paragraph) is not None,
    }


@word.tool(Effect.READS)
def find_text_in_document(
    context: Context,
    filename: str,
    text_to_find: str,
    match_case: bool = True,
    whole_word: bool = False,
) -> dict[str, Any]:
    """Find literal text in paragraphs, tables, headers, footers and notes.

    Gives the first 100 matches, each with its place and its position in the paragraph, from 0.
    """
    pattern = pattern_for(text_to_find, match_case=match_case, whole_word=whole_word)
    document = load(context, filename)
    total, matches = 0, []
    for paragraph, place in (*in_the_flow(document), *outside_the_flow(document)):
        for match in pattern.finditer(text := text_of(paragraph)):
            total += 1
            if total <= _MOST_MATCHES:
                around = text[max(0, match.start() - 40) : match.end() + 40]
                matches.append(place | {"position": match.start(), "context": around})
    return {"total": total, "remaining": total - len(matches), "matches": matches}

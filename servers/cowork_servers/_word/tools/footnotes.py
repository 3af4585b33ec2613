"""Tools for footnotes and endnotes."""

from typing import Any

from cowork_servers._kit import Context, Effect, ToolError, choose, not_found
from cowork_servers._word.document import Document
from cowork_servers._word.formatting import Font
from cowork_servers._word.markup import Element, put, select
from cowork_servers._word.notes import Notes, id_of_note
from cowork_servers._word.places import in_the_flow
from cowork_servers._word.runs import isolate, pattern_for, positions, text_of
from cowork_servers._word.storage import editing, load
from cowork_servers._word.tools import word

_FORMATS = {
    "1, 2, 3": "decimal",
    "i, ii, iii": "lowerRoman",
    "I, II, III": "upperRoman",
    "a, b, c": "lowerLetter",
    "A, B, C": "upperLetter",
    "*, †, ‡": "chicago",
}


@word.tool(Effect.ADDS)
def add_footnote_to_document(
    context: Context, filename: str, paragraph_index: int, footnote_text: str
) -> str:
    """Add a footnote at the end of a paragraph, counted from 0 outside tables."""
    return add_footnote_enhanced(context, filename, paragraph_index, footnote_text)


@word.tool(Effect.ADDS)
def add_footnote_enhanced(
    context: Context,
    filename: str,
    paragraph_index: int,
    footnote_text: str,
    output_filename: str | None = None,
) -> str:
    """Add a footnote at the end of a paragraph (from 0). `output_filename` saves to a new file."""
    with editing(context, filename, output_filename) as document:
        note_id, mark = Notes(document, "footnote").add(footnote_text)
        document.paragraph(paragraph_index).append(mark)
    return _added(document, note_id)


@word.tool(Effect.ADDS)
def add_footnote_after_text(
    context: Context,
    filename: str,
    search_text: str,
    footnote_text: str,
    output_filename: str | None = None,
) -> str:
    """Add a footnote just after the first `search_text`. `output_filename` saves to a new file."""
    with editing(context, filename, output_filename) as document:
        note_id, mark = Notes(document, "footnote").add(footnote_text)
        _runs_of_match(document, search_text)[-1].addnext(mark)
    return _added(document, note_id)


@word.tool(Effect.ADDS)
def add_footnote_before_text(
    context: Context,
    filename: str,
    search_text: str,
    footnote_text: str,
    output_filename: str | None = None,
) -> str:
    """Add a footnote just before the first `search_text`. `output_filename` saves to a new file."""
    with editing(context, filename, output_filename) as document:
        note_id, mark = Notes(document, "footnote").add(footnote_text)
        _runs_of_match(document, search_text)[0].addprevious(mark)
    return _added(document, note_id)


@word.tool(Effect.CHANGES)
def add_footnote_robust(
    context: Context,
    filename: str,
    search_text: str | None = None,
    paragraph_index: int | None = None,
    footnote_text: str = "",
    validate_location: bool = True,
    auto_repair: bool = False,
) -> str:
    """Add a footnote either after `search_text` or at the end of a paragraph (from 0).

    `validate_location` refuses a `search_text` that occurs more than once. `auto_repair` first
    deletes marks without a note and notes without a mark.
    """
    with editing(context, filename) as document:
        notes = Notes(document, "footnote")
        orphans = notes.delete_orphans() if auto_repair else []
        note_id, mark = notes.add(footnote_text)
        if search_text and paragraph_index is None:
            _runs_of_match(document, search_text, only=validate_location)[-1].addnext(mark)
        elif paragraph_index is not None and not search_text:
            document.paragraph(paragraph_index).append(mark)
        else:
            raise ToolError("Give either search_text or paragraph_index.")
    return _added(document, note_id) + _cleaned(orphans)


@word.tool(Effect.ADDS)
def add_endnote_to_document(
    context: Context, filename: str, paragraph_index: int, endnote_text: str
) -> str:
    """Add an endnote at the end of a paragraph, counted from 0 outside tables."""
    with editing(context, filename) as document:
        note_id, mark = Notes(document, "endnote").add(endnote_text)
        document.paragraph(paragraph_index).append(mark)
    return f"Added the endnote with id {note_id} to {document.name}."


@word.tool(Effect.CHANGES)
def customize_footnote_style(
    context: Context,
    filename: str,
    numbering_format: str = "1, 2, 3",
    start_number: int = 1,
    font_name: str | None = None,
    font_size: int | None = None,
) -> str:
    """Set the numbering of all footnotes, and the font of their text (size in points).

    Formats: "1, 2, 3", "i, ii, iii", "I, II, III", "a, b, c", "A, B, C" and "*, †, ‡".
    """
    numerals = _FORMATS[choose("numbering_format", numbering_format, _FORMATS)]
    if not 1 <= start_number <= 16383:
        raise ToolError("The start_number must be from 1 to 16383.")
    with editing(context, filename) as document:
        sections = select(document.body, ".//w:pPr/w:sectPr")
        for scope in (document.root("settings"), *sections, document.section):
            put(scope, "footnotePr/numFmt", val=numerals)
            put(scope, "footnotePr/numStart", val=start_number)
        Font(font_name, font_size).apply(Notes(document, "footnote").text_style())
    return f"Set the style of footnotes in {document.name}."


@word.tool(Effect.CHANGES)
def delete_footnote_from_document(
    context: Context,
    filename: str,
    footnote_id: int | None = None,
    search_text: str | None = None,
    output_filename: str | None = None,
) -> str:
    """Delete a footnote, by its id or by text in it or in the paragraph that has its mark.

    validate_document_footnotes lists the ids. `output_filename` saves to a new file.
    """
    with editing(context, filename, output_filename) as document:
        return _delete(document, footnote_id, search_text)


@word.tool(Effect.CHANGES)
def delete_footnote_robust(
    context: Context,
    filename: str,
    footnote_id: int | None = None,
    search_text: str | None = None,
    clean_orphans: bool = True,
) -> str:
    """Delete a footnote, by its id or by text in it or in the paragraph that has its mark.

    `clean_orphans` also deletes marks without a note and notes without a mark.
    """
    with editing(context, filename) as document:
        done = _delete(document, footnote_id, search_text)
        orphans = Notes(document, "footnote").delete_orphans() if clean_orphans else []
    return done + _cleaned(orphans)


@word.tool(Effect.READS)
def validate_document_footnotes(context: Context, filename: str) -> dict[str, Any]:
    """List the footnotes with their ids, and check that marks and notes pair up."""
    notes = Notes(load(context, filename), "footnote")
    listed = [{"id": note_id, "text": text} for note_id, text in notes.texts().items()]
    faults = notes.faults()
    return {"valid": not faults, **faults, "footnotes": listed}


def _runs_of_match(document: Document, text: str, *, only: bool = False) -> list[Element]:
    pattern = pattern_for(text)
    found = ((p, match) for p, _ in in_the_flow(document) for match in pattern.finditer(text_of(p)))
    if (earliest := next(found, None)) is None:
        raise ToolError(f"{text[:200]!r} is not in the body. Letter case and spaces must match.")
    if only and next(found, None):
        raise ToolError(f"{text[:200]!r} occurs more than once. Give more of the text around it.")
    paragraph, match = earliest
    return isolate(paragraph, *match.span())


def _delete(document: Document, note_id: int | None, text: str | None) -> str:
    notes = Notes(document, "footnote")
    if note_id is None and text:
        note_id = _find(notes, text)
    elif note_id is None or text:
        raise ToolError("Give either footnote_id or search_text.")
    if note_id not in (known := sorted({*notes.texts(), *map(id_of_note, notes.marks)})):
        raise not_found("footnote with id", note_id, map(str, known))
    notes.delete(note_id)
    return f"Deleted the footnote with id {note_id} from {document.name}."


def _find(notes: Notes, text: str) -> int:
    """A mark that touches the text is meant before a note that has it, or a mark further off."""
    touching, nearby = set(), set()
    for mark in notes.marks:
        for paragraph in select(mark, "ancestor::w:p[1]"):
            if text in (whole := text_of(paragraph)):
                nearby.add(id_of_note(mark))
                for at in (start for piece, start, _ in positions(paragraph) if piece is mark):
                    if text in whole[max(0, at - len(text)) : at + len(text)]:
                        touching.add(id_of_note(mark))
    ids = touching or {key for key, own in notes.texts().items() if text in own} or nearby
    if len(ids) != 1:
        raise ToolError(
            f"{len(ids)} footnotes match {text[:200]!r}. "
            "Give a footnote_id from validate_document_footnotes."
        )
    return ids.pop()


def _added(document: Document, note_id: int) -> str:
    return f"Added the footnote with id {note_id} to {document.name}."


def _cleaned(orphans: list[int]) -> str:
    return f" Deleted orphans with ids {orphans}." if orphans else ""

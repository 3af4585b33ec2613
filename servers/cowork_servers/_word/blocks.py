"""Finding, placing and removing the paragraphs and tables of the body."""

from collections.abc import Sequence

from cowork_servers._kit import ToolError, choose
from cowork_servers._word.document import Document
from cowork_servers._word.lists import continue_list
from cowork_servers._word.markup import Element, detach, drop, new, put, select, value
from cowork_servers._word.runs import new_paragraph, text_of
from cowork_servers._word.styles import Styles, id_of

MAX_NEW_PARAGRAPHS = 1000


def matching(
    styles: Styles, paragraphs: Sequence[Element], text: str, *, exact: bool = False
) -> Element:
    """The first paragraph that is `text`, or else that contains it. Contents pages are skipped."""
    if not text.strip():
        raise ToolError("The text to look for is empty. Give some of a paragraph's text.")
    texts = [(p, text_of(p)) for p in paragraphs if not styles.name(p).lower().startswith("toc ")]
    found = [p for p, whole in texts if whole.strip().casefold() == text.strip().casefold()]
    found += [p for p, whole in texts if not exact and text in whole]
    if not found:
        raise ToolError(
            f"No paragraph in question {'is' if exact else 'contains'} {text[:200]!r}. "
            "get_document_outline lists the paragraphs; those in tables do not count."
        )
    return found[0]


def target(document: Document, text: str | None, index: int | None) -> Element:
    if index is not None:
        return document.paragraph(index)
    if text is None:
        raise ToolError("Give either target_text or target_paragraph_index.")
    return matching(Styles(document), document.paragraphs, text)


def write_beside(
    document: Document, anchor: Element, position: str, texts: Sequence[str], style: str | None
) -> list[Element]:
    """Add a paragraph for each text, "before" or "after" `anchor`."""
    if len(texts) > MAX_NEW_PARAGRAPHS:
        raise ToolError(f"Add at most {MAX_NEW_PARAGRAPHS:,} paragraphs in one call.")
    styles = Styles(document)
    style_id = style and id_of(styles.require(style))
    paragraphs = [new_paragraph(text) for text in texts]
    if choose("position", position, ("before", "after")) == "before":
        for paragraph in paragraphs:
            anchor.addprevious(paragraph)
    else:
        for paragraph in reversed(paragraphs):
            anchor.addnext(paragraph)
    if style_id:
        for paragraph in paragraphs:
            put(paragraph, "pPr/pStyle", val=style_id)
            continue_list(document, styles, paragraph)
    return paragraphs


def write_last(document: Document, text: str = "", style: str | None = None) -> Element:
    [paragraph] = write_beside(document, document.section, "before", [text], style)
    return paragraph


def remove(document: Document, blocks: Sequence[Element]) -> None:
    """Remove blocks with their notes and comments. A section break among them stays."""
    gone = {
        kind: {
            value(m, "@w:id") for block in blocks for m in select(block, f".//w:{kind}Reference")
        }
        for kind in ("footnote", "endnote", "comment")
    }
    for block in blocks:
        for section in select(block, "w:pPr/w:sectPr"):
            block.addprevious(new("p", new("pPr", section)))
        detach(block)
    for kind, ids in gone.items():
        for entry in document.select(f"{kind}s", f"w:{kind}"):
            if value(entry, "@w:id") in ids:
                detach(entry)
    for edge in select(document.body, ".//w:commentRangeStart | .//w:commentRangeEnd"):
        if value(edge, "@w:id") in gone["comment"]:
            detach(edge)
    drop(document.body, "w:sdt[not(.//w:p)]")

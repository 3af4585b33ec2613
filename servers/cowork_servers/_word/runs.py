"""A paragraph's text as one string, however it is cut into runs."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy

from docx.oxml.ns import qn

from cowork_servers._kit import ToolError
from cowork_servers._word.markup import Element, detach, drop, new, select, storable, tag_of, value

Span = tuple[int, int]

_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
_UNPRINTED = ("pPr", "del", "moveFrom")


def runs_of(parent: Element) -> Iterator[Element]:
    """With those in links, fields and tracked insertions, and without deleted ones."""
    for child in parent:
        if child.tag == qn("w:r"):
            yield child
        elif tag_of(child) not in _UNPRINTED:
            yield from runs_of(child)


def characters(piece: Element) -> str:
    """What one child of a run adds to the text."""
    if tag_of(piece) == "t":
        return piece.text or ""
    if value(piece, "self::w:br/@w:type") in ("page", "column"):
        return ""
    return _CHARACTERS.get(tag_of(piece), "")


def text_of(paragraph: Element) -> str:
    return "".join(characters(piece) for run in runs_of(paragraph) for piece in run)


def paragraphs_in(container: Element) -> list[Element]:
    """At any depth. A text box is stored twice, and counts once."""
    return select(container, ".//w:p[not(ancestor::mc:Fallback)]")


def text_in(container: Element) -> str:
    return "\n".join(map(text_of, paragraphs_in(container)))


def new_run(text: str) -> Element:
    return new("r", *_pieces(text))


def new_paragraph(text: str = "") -> Element:
    return new("p", new_run(text)) if text else new("p")


def pattern_for(text: str, *, match_case: bool = True, whole_word: bool = False) -> re.Pattern[str]:
    if not text:
        raise ToolError("The text to look for is empty. Give at least one character.")
    literal = re.escape(storable(text, 10_000))
    return re.compile(
        rf"(?<!\w){literal}(?!\w)" if whole_word else literal, 0 if match_case else re.IGNORECASE
    )


def positions(paragraph: Element) -> list[tuple[Element, int, int]]:
    """Each child of each run, with where it starts and ends in the text."""
    found, end = [], 0
    for run in runs_of(paragraph):
        for piece in run:
            start, end = end, end + len(characters(piece))
            found.append((piece, start, end))
    return found


def replace(paragraph: Element, spans: list[Span], replacement: str) -> None:
    """Put `replacement` in place of each span, in the run where that span starts."""
    text, ends = text_of(paragraph), [end for _, end in spans]
    for piece, start, end in positions(paragraph):
        kept, at, index = [], start, bisect_right(ends, start)
        while start < end and index < len(spans) and spans[index][0] < end:
            if spans[index][0] >= start:
                kept += [text[at : spans[index][0]], replacement]
            at, index = spans[index][1], index + 1
        if at > start:
            for each in _pieces("".join(kept) + text[at:end]):
                piece.addprevious(each)
            remove_piece(piece)


def remove_piece(piece: Element) -> None:
    """Remove a child of a run, and the run too if that leaves it empty."""
    runs = select(piece, "parent::w:r")
    detach(piece)
    for run in runs:
        drop(run, "self::*[not(*[not(self::w:rPr)])]")


def isolate(paragraph: Element, start: int, end: int) -> list[Element]:
    """Cut runs so that some hold exactly the characters from `start` to `end`, and return them."""
    _cut(paragraph, start)
    _cut(paragraph, end)
    inside = [piece for piece, a, b in positions(paragraph) if start <= a < b <= end]
    return list(dict.fromkeys(run for piece in inside for run in select(piece, "..")))


def _cut(paragraph: Element, offset: int) -> None:
    """End a run after the character before `offset`, and start one at the character there."""
    for piece, start, end in positions(paragraph):
        if start < offset < end:
            text = characters(piece)
            piece.addnext(rest := _text(text[offset - start :]))
            piece.addnext(_text(text[: offset - start]))
            detach(piece)
            _start_run(rest)
        elif start == offset < end:
            _start_run(piece)


def _start_run(piece: Element) -> None:
    for run in select(piece, "parent::w:r"):
        if select(piece, "preceding-sibling::*[not(self::w:rPr)]"):
            properties = map(deepcopy, select(run, "w:rPr"))
            run.addnext(new("r", *properties, piece, *piece.itersiblings()))


def _pieces(text: str) -> list[Element]:
    parts = re.split("([\t\n])", re.sub("\r\n?", "\n", storable(text)))
    if len(parts) > 20_000:
        raise ToolError("A text may hold fewer than 10,000 tabs and line breaks. Split it up.")
    breaks = {"\t": "tab", "\n": "br"}
    return [new(breaks[part]) if part in breaks else _text(part) for part in parts if part]


def _text(text: str) -> Element:
    element = new("t")
    element.text = text
    if text != text.strip():
        element.set(qn("xml:space"), "preserve")
    return element

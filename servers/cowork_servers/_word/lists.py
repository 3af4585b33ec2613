"""Bulleted and numbered lists, as Word's own numbering."""

import re

from cowork_servers._word.document import Document
from cowork_servers._word.markup import Element, insert, new, number, put, select
from cowork_servers._word.styles import Styles

_LIST_STYLE = re.compile("List (Bullet|Number)(?: ([2-5]))?")
_LIST_ID = "w:pPr/w:numPr/w:numId/@w:val"


def new_list(document: Document, *, numbered: bool) -> int:
    """Define a list that counts from 1, and return its id."""
    root = document.root("numbering")
    shape = 1 + max(
        (number(each, "@w:abstractNumId") for each in select(root, "w:abstractNum")), default=0
    )
    list_id = 1 + max((number(each, "@w:numId") for each in select(root, "w:num")), default=0)
    levels = [_level(depth, numbered) for depth in range(5)]
    insert(root, new("abstractNum", *levels, abstractNumId=shape))
    insert(root, new("num", new("abstractNumId", val=shape), numId=list_id))
    return list_id


def enlist(paragraph: Element, list_id: int, depth: int = 0) -> None:
    put(paragraph, "pPr/numPr/ilvl", val=depth)
    put(paragraph, "pPr/numPr/numId", val=list_id)


def continue_list(document: Document, styles: Styles, paragraph: Element) -> None:
    """Make a paragraph in a list style an item. Numbers start again under each heading."""
    if not (style := _LIST_STYLE.fullmatch(styles.name(paragraph))):
        return
    numbered = style[1] == "Number"
    previous = _previous_item(styles, paragraph, f"List {style[1]}")
    list_id = 0 if previous is None else number(previous, _LIST_ID)
    style_has_list = any(number(each, _LIST_ID) for each in styles.of(paragraph))
    restarts = numbered and previous is None
    if list_id or restarts or not style_has_list:
        list_id = list_id or new_list(document, numbered=numbered)
        enlist(paragraph, list_id, int(style[2] or 1) - 1)


def _previous_item(styles: Styles, paragraph: Element, family: str) -> Element | None:
    for earlier in paragraph.itersiblings(preceding=True):
        if styles.name(earlier).startswith(family):
            return earlier
        if styles.heading_level(earlier) is not None:
            break
    return None


def _level(depth: int, numbered: bool) -> Element:
    return new(
        "lvl",
        new("start", val=1),
        new("numFmt", val="decimal" if numbered else "bullet"),
        new("lvlText", val=f"%{depth + 1}." if numbered else "•"),
        new("lvlJc", val="left"),
        new("pPr", new("ind", left=360 * (depth + 1), hanging=360)),
        ilvl=depth,
    )

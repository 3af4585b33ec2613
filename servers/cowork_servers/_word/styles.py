"""Styles by the names that people use, with the built-in ones added when first needed."""

import re
from copy import deepcopy
from functools import cache

import docx
from docx.oxml.ns import qn
from docx.styles import BabelFish
from lxml import etree

from cowork_servers._kit import not_found
from cowork_servers._word.document import Document
from cowork_servers._word.markup import Element, drop, new, number, put, select, value


class Styles:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._by_id = {id_of(style): style for style in document.select("styles", "w:style")}
        self._defaults = document.select(
            "styles", "w:style[@w:type='paragraph'][@w:default='1' or @w:default='true']"
        )

    def find(self, name: str) -> Element | None:
        return next((s for s in self._by_id.values() if _key(name_of(s)) == _key(name)), None)

    def require(self, name: str, kind: str = "paragraph") -> Element:
        """The document's style of that name or id, or else a copy of the built-in one."""
        own = [style for style in self._by_id.values() if value(style, "@w:type") == kind]
        for style in own:
            if _key(name_of(style)) == _key(name) or id_of(style) == name:
                return style
        built_in = select(_built_in(), f"w:style[@w:type='{kind}']")
        for style in built_in:
            if _key(name_of(style)) == _key(name):
                return self._adopt(style)
        raise not_found(f"{kind} style", name, dict.fromkeys(map(name_of, own + built_in)))

    def add(self, name: str, kind: str, base: Element | None = None) -> Element:
        style = new("style", new("name", val=name), type=kind)
        if base is not None:
            put(style, "basedOn", val=id_of(base))
        return self._register(style, re.sub("[^A-Za-z0-9]", "", name.title()) or "Style")

    def lineage(self, style_id: str) -> list[Element]:
        """A style, then those that it is based on."""
        found: list[Element] = []
        while (style := self._by_id.get(style_id)) is not None and style not in found:
            found.append(style)
            style_id = value(style, "w:basedOn/@w:val")
        return found

    def of(self, paragraph: Element) -> list[Element]:
        return self.lineage(value(paragraph, "w:pPr/w:pStyle/@w:val")) or self._defaults

    def name(self, paragraph: Element) -> str:
        return next(map(name_of, self.of(paragraph)), "Normal")

    def heading_level(self, paragraph: Element) -> int | None:
        """From 1 to 9, 0 for the title, and None for what is no heading."""
        for source in (paragraph, *self.of(paragraph)):
            if found := re.fullmatch("heading([1-9])|title", _key(name_of(source))):
                return int(found[1] or 0)
            if (level := number(source, "w:pPr/w:outlineLvl/@w:val", -1)) >= 0:
                return level + 1 if level < 9 else None
        return None

    def _adopt(self, built_in: Element) -> Element:
        style = deepcopy(built_in)
        # These point at styles and lists of the template.
        drop(style, "w:basedOn | w:next | w:link | w:pPr/w:numPr")
        for base in select(_built_in(), "w:style"):
            if id_of(base) == value(built_in, "w:basedOn/@w:val"):
                own = self.require(name_of(base), value(base, "@w:type"))
                put(style, "basedOn", val=id_of(own))
        return self._register(style, id_of(style))

    def _register(self, style: Element, style_id: str) -> Element:
        while style_id in self._by_id:
            style_id += "1"
        style.set(qn("w:styleId"), style_id)
        self._by_id[style_id] = style
        self._document.root("styles").append(style)
        return style


def id_of(style: Element) -> str:
    return value(style, "@w:styleId")


def name_of(style: Element) -> str:
    return BabelFish.internal2ui(value(style, "w:name/@w:val"))


def _key(name: str) -> str:
    return name.replace(" ", "").casefold()


@cache
def _built_in() -> Element:
    return etree.fromstring(etree.tostring(docx.Document().styles.element))

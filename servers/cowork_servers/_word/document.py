"""A document in memory: its parts, and its paragraphs and tables by index."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PurePosixPath
from typing import TypeVar

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.coreprops import CoreProperties
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.opc.parts.coreprops import CorePropertiesPart
from docx.oxml.coreprops import CT_CoreProperties
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.package import Package
from docx.parts.document import DocumentPart
from lxml import etree

from cowork_servers._kit import ToolError
from cowork_servers._word.markup import Element, children, first, new, number, select, tag_of

_T = TypeVar("_T")

MAX_TWIPS = 31680
"""The longest length that Word accepts: 22 inches. A twip is a twentieth of a point."""

_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
_CONTENT = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_STORIES = ("header", "footer", "footnotes", "endnotes")
_KINDS = (*_STORIES, "comments", "numbering", "settings", "styles")
_ROOT_TAGS = {"header": "hdr", "footer": "ftr"}


class Document:
    """Every part that a tool may touch is parsed here, so that damage shows on opening."""

    def __init__(self, name: str, package: Package) -> None:
        part = package.main_document_part
        if not isinstance(part, DocumentPart) or (body := first(part.element, "w:body")) is None:
            raise ToolError(f"{name} is not a Word document. Use a tool for its format.")
        self.name = name
        self.package = package
        self.part = part
        self.body = body
        self.properties = _properties(package)
        self.dates = {"created": self.properties.created, "modified": self.properties.modified}
        self._roots = {kind: self._parse(kind) for kind in _KINDS}
        for root in (body, *chain.from_iterable(self._roots.values())):
            # Word ignores these, and no tool should have to step round them.
            etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction, etree.Entity)

    def select(self, kind: str, path: str) -> list[Element]:
        """What `path` finds in the parts of one kind, such as "styles" or "header"."""
        return [found for root in self._roots[kind] for found in select(root, path)]

    def root(self, kind: str) -> Element:
        """The root of a part, which is added if the document has none."""
        if not self._roots[kind]:
            name = PackURI(f"/word/{kind}.xml")
            if any(part.partname == name for part in self.package.iter_parts()):
                name = self.package.next_partname(f"/word/{kind}%d.xml")
            root = parse_xml(f"<w:{kind} {nsdecls('w')}/>")
            part = XmlPart(name, _CONTENT.format(kind), root, self.part.package)
            self.part.relate_to(part, _RELATIONSHIP + kind)
            self._roots[kind].append(root)
        return self._roots[kind][0]

    def linked(self, kind: str, key: str) -> Element | None:
        """The root of the part of this kind that a relationship id leads to."""
        link = self.part.rels.get(key)
        return link.target_part.element if link and link.reltype == _RELATIONSHIP + kind else None

    def stories(self) -> list[tuple[str, Element]]:
        """Wherever text is printed, and what that place is called."""
        return [("body", self.body), *((k, root) for k in _STORIES for root in self._roots[k])]

    @property
    def stem(self) -> str:
        return str(PurePosixPath(self.name).with_suffix(""))

    @property
    def blocks(self) -> list[Element]:
        return children(self.body, "p", "tbl")

    @property
    def paragraphs(self) -> list[Element]:
        """Those outside tables: what a paragraph index counts."""
        return children(self.body, "p")

    @property
    def tables(self) -> list[Element]:
        return children(self.body, "tbl")

    @property
    def section(self) -> Element:
        """The settings of the last section, where new content goes."""
        if (section := first(self.body, "w:sectPr")) is None:
            self.body.append(section := new("sectPr"))
        return section

    @property
    def text_width(self) -> int:
        """Between the margins, in twips."""
        margins = [number(self.section, f"w:pgMar/@w:{side}", 1440) for side in ("left", "right")]
        return min(MAX_TWIPS, max(1440, number(self.section, "w:pgSz/@w:w", 12240) - sum(margins)))

    def paragraph(self, index: int) -> Element:
        return pick("paragraph", self.paragraphs, index)

    def append(self, block: Element) -> Element:
        self.section.addprevious(block)
        return block

    def _parse(self, kind: str) -> list[Element]:
        roots: list[Element] = []
        for link in list(self.part.rels.values()):
            if link.reltype != _RELATIONSHIP + kind:
                continue
            part = link.target_part
            if not isinstance(part, XmlPart):
                # python-docx keeps notes as bytes, and would not save changes to them.
                parsed = XmlPart.load(part.partname, part.content_type, part.blob, part.package)
                parsed.rels.update(part.rels)
                self.part.load_rel(link.reltype, part := parsed, link.rId)
            if tag_of(part.element) != _ROOT_TAGS.get(kind, kind):
                raise ToolError(f"{self.name} is damaged: its {kind} part holds something else.")
            roots.append(part.element)
        return list(dict.fromkeys(roots))


def pick(what: str, items: Sequence[_T], index: int) -> _T:
    if not 0 <= index < len(items):
        valid = f"Indexes run from 0 to {len(items) - 1}." if items else "Add one first."
        raise ToolError(f"There is no {what} {index}. {valid}")
    return items[index]


def _properties(package: Package) -> CoreProperties:
    """python-docx would fill a missing part with a title of its own and the host's time."""
    if all(link.reltype != RELATIONSHIP_TYPE.CORE_PROPERTIES for link in package.rels.values()):
        name, empty = PackURI("/docProps/core.xml"), CT_CoreProperties.new()
        part = CorePropertiesPart(name, CONTENT_TYPE.OPC_CORE_PROPERTIES, empty, package)
        package.relate_to(part, RELATIONSHIP_TYPE.CORE_PROPERTIES)
    return package.core_properties

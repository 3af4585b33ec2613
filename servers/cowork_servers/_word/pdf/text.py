"""Paragraphs in reportlab's markup, with their list labels and note marks."""

import re
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Literal
from xml.sax.saxutils import escape

from reportlab.lib.sequencer import Sequencer
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from cowork_servers._word.document import Document
from cowork_servers._word.markup import Element, number, select, tag_of, value
from cowork_servers._word.runs import characters
from cowork_servers._word.styles import Styles

_FACES = ("Regular", "Bold", "Italic", "BoldItalic")
_ALIGNMENTS: dict[str, Literal[0, 1, 2, 4]] = {"center": 1, "right": 2, "end": 2, "both": 4}
_NUMERALS = {"lowerRoman": "i", "upperRoman": "I", "lowerLetter": "a", "upperLetter": "A"}


@cache
def font() -> TTFont:
    """Register Roboto, which has Latin, Cyrillic and Greek, and return its regular face."""
    folder = files("font_roboto") / "files"
    faces = [TTFont(f"Roboto-{face}", str(folder / f"Roboto-{face}.ttf")) for face in _FACES]
    for face in faces:
        pdfmetrics.registerFont(face)
    pdfmetrics.registerFontFamily(faces[0].fontName, *(face.fontName for face in faces))
    return faces[0]


class Typesetter:
    """Sets paragraphs in reading order, counting list items and notes as it goes."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._styles = Styles(document)
        self._defaults = document.select("styles", "w:docDefaults/*")
        self._counts: dict[int, dict[int, int]] = defaultdict(dict)
        self.notes: dict[str, list[tuple[str, str]]] = {"footnote": [], "endnote": []}
        """The id and the label of each mark so far."""
        self.missing: set[str] = set()
        """Characters that the font cannot show."""

    def paragraph(
        self, paragraph: Element, pieces: list[Element], width: float, label: str = ""
    ) -> Paragraph:
        """Set some children of a paragraph's runs, in a column of `width` points."""
        sources = self._sources(paragraph)
        runs = [[*select(piece, ".."), *self._run_styles(piece), *sources] for piece in pieces]
        size = max(map(_size, runs or [sources]))
        indent = _points(sources, "w:ind/@w:left", width / 3)
        label = self._printable(label)
        style = ParagraphStyle(
            "",
            fontName=font().fontName,
            fontSize=size,
            leading=1.25 * size,
            alignment=_ALIGNMENTS.get(_setting(sources, "w:pPr/w:jc/@w:val"), 0),
            spaceBefore=_points(sources, "w:spacing/@w:before", 72),
            spaceAfter=_points(sources, "w:spacing/@w:after", 72),
            leftIndent=max(indent, min(18, width / 3)) if label else indent,
            bulletIndent=max(0, indent - 18),
            bulletFontName=font().fontName,
            bulletFontSize=size,
            keepWithNext=self._styles.heading_level(paragraph) is not None,
        )
        markup = "".join(map(self._markup, pieces, runs))
        return Paragraph(markup or "&nbsp;", style, bulletText=label or None)

    def list_label(self, paragraph: Element) -> str:
        """The bullet or number of a list item. Each call counts one item."""
        list_id, depth, levels = self._list(paragraph)
        if depth not in levels:
            return ""
        counts = self._counts[list_id]
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        counts[depth] = counts.get(depth, number(levels[depth], "w:start/@w:val", 1) - 1) + 1
        if value(levels[depth], "w:numFmt/@w:val") == "bullet":
            return "•"
        label = value(levels[depth], "w:lvlText/@w:val")[:50]
        for each, level in levels.items():
            numeral = _numeral(counts.get(each, 1), value(level, "w:numFmt/@w:val"))
            label = label.replace(f"%{each + 1}", numeral)
        return label

    def _list(self, paragraph: Element) -> tuple[int, int, dict[int, Element]]:
        """The id of a paragraph's list, its depth there, and the list's levels by depth."""
        sources = [paragraph, *self._styles.of(paragraph)]
        list_id = _whole(sources, "w:pPr/w:numPr/w:numId/@w:val")
        shape = f"../w:num[@w:numId={list_id}]/w:abstractNumId/@w:val"
        path = f"w:abstractNum[@w:abstractNumId={shape}]/w:lvl"
        levels = self._document.select("numbering", path) if list_id else []
        depth = _whole(sources, "w:pPr/w:numPr/w:ilvl/@w:val")
        return list_id, depth, {number(level, "@w:ilvl"): level for level in levels[:9]}

    def _sources(self, paragraph: Element) -> list[Element]:
        """Where a paragraph's settings come from, the strongest first."""
        _, depth, levels = self._list(paragraph)
        level = [levels[depth]] if depth in levels else []
        return [paragraph, *level, *self._styles.of(paragraph), *self._defaults]

    def _run_styles(self, piece: Element) -> list[Element]:
        return self._styles.lineage(value(piece, "../w:rPr/w:rStyle/@w:val"))

    def _markup(self, piece: Element, sources: list[Element]) -> str:
        if (kind := tag_of(piece).removesuffix("Reference")) in self.notes:
            # In brackets, or a mark after a figure would be read as one more digit.
            label = self._note_label(kind, value(piece, "@w:id"))
            return f'<super size="7" rise="3">[{label}]</super>'
        text = escape(self._printable(characters(piece)))
        if not (text := text.replace("\n", "<br/>").replace("\t", "&nbsp;" * 4)):
            return ""
        for tag in "biu":
            found = [each for source in sources for each in select(source, f"w:rPr/w:{tag}")]
            if found and value(found[0], "@w:val") not in ("0", "false", "off", "none"):
                text = f"<{tag}>{text}</{tag}>"
        color = hex_color(_setting(sources, "w:rPr/w:color/@w:val")) or "#000000"
        return f'<font size="{_size(sources)}" color="{color}">{text}</font>'

    def _note_label(self, kind: str, note_id: str) -> str:
        section, usual = self._document.section, "lowerRoman" if kind == "endnote" else "decimal"
        count = number(section, f"w:{kind}Pr/w:numStart/@w:val", 1) + len(self.notes[kind])
        label = _numeral(count, value(section, f"w:{kind}Pr/w:numFmt/@w:val") or usual)
        self.notes[kind].append((note_id, label))
        return label

    def _printable(self, text: str) -> str:
        self.missing |= {c for c in set(text) if ord(c) not in font().face.charToGlyph}
        self.missing -= set("\n\t")
        return text


def hex_color(stored: str) -> str | None:
    return f"#{stored}" if re.fullmatch("[0-9A-Fa-f]{6}", stored) else None


def _setting(sources: list[Element], path: str) -> str:
    return next(filter(None, (value(source, path) for source in sources)), "")


def _whole(sources: list[Element], path: str) -> int:
    return next((number(source, path) for source in sources if value(source, path)), 0)


def _points(sources: list[Element], path: str, most: float) -> float:
    return min(most, max(0, _whole(sources, f"w:pPr/{path}") / 20))


def _size(sources: list[Element]) -> float:
    return min(96, max(1, _whole(sources, "w:rPr/w:sz/@w:val") / 2 or 10))


def _numeral(count: int, kind: str) -> str:
    if kind == "chicago" and 0 < count <= 40:
        return "*†‡§"[(count - 1) % 4] * ((count + 3) // 4)
    counter = Sequencer()
    counter.setFormat("n", _NUMERALS.get(kind, "1") if 0 < count < 4000 else "1")
    counter.reset("n", count - 1)
    return str(counter.nextf("n"))

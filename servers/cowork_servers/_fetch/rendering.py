"""What a reader sees of an HTML page, as Markdown or as plain text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

from lxml import etree

_Element = etree._Element

_UNSEEN = frozenset(["head", "script", "style", "template", "svg"])
_HIDING = re.compile(r"display: *none|visibility: *hidden", re.IGNORECASE)
_BLOCKS = frozenset(
    {"address", "article", "aside", "caption", "dd", "details", "div", "dl", "dt", "fieldset"}
    | {"figcaption", "figure", "footer", "form", "header", "hr", "legend", "main", "nav"}
    | {"noscript", "option", "p", "section", "summary"}
)
_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`"}
_STRUCK = ("s", "del", "strike")
_WIDEST_SPAN = 100
# A space that is layout, and must outlast the folding of the others.
_KEPT = "\0"


def render(html: str, url: str, *, markdown: bool) -> str:
    root = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8"))  # type: ignore[call-arg,arg-type,unused-ignore]
    if root is None:
        return ""
    base = next((each.get("href", "") for each in root.iter("base")), "")
    return _tidy(_Renderer(_resolved(url, base), markdown).element(root)).replace(_KEPT, " ")


class _Renderer:
    def __init__(self, url: str, markdown: bool) -> None:
        self._url, self._markdown = url, markdown

    def element(self, element: _Element) -> str:
        if not _is_shown(element):
            return ""
        match element.tag:
            case "br":
                return "\n"
            case "pre":
                text = "".join(map(str, element.itertext())).strip("\n").replace(" ", _KEPT)
                return _block(f"```\n{text}\n```" if self._markdown else text)
            case "table":
                return self._table(element)
            case "ul" | "ol":
                return self._list(element)
            case "img" if self._markdown and element.get("alt"):
                return f"![{element.get('alt')}]({_resolved(self._url, element.get('src', ''))})"
        return self._marked(element, self._inside(element))

    def _inside(self, element: _Element) -> str:
        pieces = [_folded(element.text)]
        for child in element:
            pieces += [self.element(child), _folded(child.tail)]
        return "".join(pieces)

    def _marked(self, element: _Element, text: str) -> str:
        tag = element.tag
        if tag in _STRUCK:
            # In plain text too, or a price that no longer holds would read as one that does.
            return _around(text, "~~", "~~")
        if self._markdown:
            if tag in _MARKS:
                return _around(text, _MARKS[tag], _MARKS[tag])
            if tag == "a" and (href := element.get("href")):
                return _around(_folded(text), "[", f"]({_resolved(self._url, href)})")
            if tag in _HEADINGS:
                return _block(f"{_HEADINGS[tag]} {_folded(text)}")
            if tag == "blockquote":
                return _block(re.sub("(?m)^", "> ", _tidy(text)))
        return _block(text) if tag in {*_BLOCKS, *_HEADINGS, "blockquote", "li"} else text

    def _list(self, element: _Element) -> str:
        start = element.get("start", "")
        number, lines = int(start) if start.isdecimal() and len(start) < 10 else 1, []
        for child in filter(_is_shown, element):
            mark = _KEPT * 2
            if child.tag == "li":
                mark, number = f"{number}. " if element.tag == "ol" else "- ", number + 1
            text = _tidy(self.element(child))
            lines.append(mark + re.sub(r"\n+", f"\n{_KEPT * len(mark)}", text))
        return _block("\n".join(lines))

    def _table(self, table: _Element) -> str:
        rows = self._cells(table)
        caption = "".join(self.element(each) for each in table.findall("caption"))
        if not self._markdown or not rows:
            return caption + _block("\n".join("\t".join(row) for row in rows))
        width = max(map(len, rows))
        rows = [[c.replace("|", r"\|") for c in row] + [""] * (width - len(row)) for row in rows]
        rows.insert(1, ["---"] * width)
        return caption + _block("\n".join(f"| {' | '.join(row)} |" for row in rows))

    def _cells(self, table: _Element) -> list[list[str]]:
        """A cell that spans several places stands in each, so that every row can be read alone."""
        lines = list(_rows(table))
        rows: list[dict[int, str]] = [{} for _ in lines]
        for at, line in enumerate(lines):
            column = 0
            for cell in (each for each in line if each.tag in ("td", "th") and _is_shown(each)):
                while column in rows[at]:
                    column += 1
                places = range(column, column + _span(cell, "colspan"))
                text = _folded(self._inside(cell)).strip()
                for row in rows[at : at + _span(cell, "rowspan")]:
                    row.update(dict.fromkeys(places, text))
        return [[row.get(column, "") for column in range(max(row) + 1)] for row in rows if row]


def _is_shown(element: _Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNSEEN:
        return False
    return element.get("hidden") is None and not _HIDING.search(element.get("style", ""))


def _rows(part: _Element) -> Iterator[_Element]:
    for child in filter(_is_shown, part):
        yield from [child] if child.tag == "tr" else _rows(child)


def _span(cell: _Element, name: str) -> int:
    stated = cell.get(name, "")[:4]
    return min(max(int(stated), 1), _WIDEST_SPAN) if stated.isdecimal() else 1


def _resolved(url: str, reference: str) -> str:
    with suppress(ValueError):
        reference = urljoin(url, reference.strip())
    return reference.replace(" ", "%20")


def _around(text: str, before: str, after: str) -> str:
    return text.replace(core, f"{before}{core}{after}", 1) if (core := text.strip()) else text


def _block(text: str) -> str:
    return f"\n\n{text}\n\n"


def _folded(text: str | None) -> str:
    return re.sub(r"[ \t\r\n\f]+", " ", text or "")


def _tidy(text: str) -> str:
    lines = (re.sub(" +", " ", line).strip(" ") for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")

"""What a reader sees of an HTML mail."""

import re
from collections.abc import Mapping

from lxml import etree

_BLOCKS = frozenset(
    ["br", "p", "div", "li", "pre", "dt", "blockquote", *(f"h{n}" for n in "123456")]
)
_UNSEEN = frozenset(["style", "script", "title", "template"])
_HIDING = re.compile(r"display: *none|visibility: *hidden", re.IGNORECASE)
_ROW_EDGE = "\r"


def visible_text(html: str) -> str:
    """A line for each block and each row of a table, with a tab before each cell."""
    reader = _Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[call-arg,arg-type,unused-ignore]
    etree.fromstring(f"<html>{html}".encode(), parser)
    rows = "".join(reader.pieces).split(_ROW_EDGE)
    return "\n".join("\t".join(cell.strip() for cell in row.split("\t")) for row in rows)


class _Reader:
    """A target for lxml, which closes the tags that the author left open."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        # For each open element: whether it is hidden, and whether it keeps its line breaks.
        self._open = [(False, False)]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hidden, verbatim = self._open[-1]
        hides = (
            tag in _UNSEEN or "hidden" in attributes or _HIDING.search(attributes.get("style", ""))
        )
        self._open.append((hidden or bool(hides), verbatim or tag == "pre"))
        self.pieces.append({"td": "\t", "th": "\t", "li": "\n- "}.get(tag) or _edge(tag))

    def end(self, tag: str) -> None:
        self._open.pop()
        self.pieces.append(_edge(tag))

    def data(self, text: str) -> None:
        hidden, verbatim = self._open[-1]
        if not hidden:
            self.pieces.append(text if verbatim else re.sub(r"\s+", " ", text))

    def close(self) -> None:
        pass


def _edge(tag: str) -> str:
    return _ROW_EDGE if tag in ("tr", "table") else "\n" if tag in _BLOCKS else ""

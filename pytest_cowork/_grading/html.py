"""What a reader sees of an HTML mail."""

import re
from collections.abc import Mapping

from lxml import etree

_BLOCKS = frozenset(
    """address article aside blockquote br center dd div dt figcaption footer h1 h2 h3 h4 h5 h6
    header hr li main p pre section""".split()  # noqa: SIM905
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
        # A paragraph that opens an item of a list stays on the bullet's line.
        self._after_bullet = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hidden, verbatim = self._open[-1]
        hides = (
            tag in _UNSEEN or "hidden" in attributes or _HIDING.search(attributes.get("style", ""))
        )
        self._open.append((hidden or bool(hides), verbatim or tag == "pre"))
        if not (self._after_bullet and tag in ("p", "div")):
            self.pieces.append({"td": "\t", "th": "\t", "li": "\n- "}.get(tag) or _edge(tag))
        self._after_bullet |= tag == "li"

    def end(self, tag: str) -> None:
        self._open.pop()
        self._after_bullet = False
        self.pieces.append(_edge(tag))

    def data(self, text: str) -> None:
        hidden, verbatim = self._open[-1]
        self._after_bullet &= not text.strip()
        if not (hidden or self._after_bullet):
            self.pieces.append(text if verbatim else re.sub(r"\s+", " ", text))

    def close(self) -> None:
        pass


def _edge(tag: str) -> str:
    return _ROW_EDGE if tag in ("tr", "table") else "\n" if tag in _BLOCKS else ""

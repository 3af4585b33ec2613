"""Alterations of a .docx file, made in its XML."""

import copy
import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lxml import etree

from pytest_cowork._certify.alteration import Edit, within
from pytest_cowork._certify.grids import Cells, Rows
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.tables import Table

_PART = "word/document.xml"
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def document_edits(
    path: str, data: bytes, original: bytes | None, keys: Sequence[Table]
) -> Iterator[Edit]:
    package = _Package(data)
    paragraphs = _lines(package.body)
    for what, text in damaged_texts("\n".join(paragraphs)):
        yield Edit(f"{path}/text", what, package.edited(_rewriter(text)))
    if original is None:
        for what, text in equivalent_texts("\n".join(paragraphs), greeting=False):
            yield Edit(f"{path}/text", what, package.edited(_rewriter(text)), True)
    for at, table in enumerate(package.body.findall(f"{_W}tbl")):
        place = f"{path}/table {at + 1}"
        rows = [
            [_text(cell) for cell in row.findall(f"{_W}tc")] for row in table.findall(f"{_W}tr")
        ]
        grid = Cells(rows, keys)
        yield Edit(place, "the table removed", package.edited(_retabler(at, [])))
        for each in (*grid.damage(), *grid.equivalents()):
            content = package.edited(_retabler(at, each.rows))
            yield Edit(within(place, each.column), each.what, content, each.harmless)


class _Package:
    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        self._root = etree.fromstring(self._parts[_PART], etree.XMLParser(resolve_entities=False))
        self.body: Any = self._root.find(f"{_W}body")

    def edited(self, change: Callable[[Any], None]) -> bytes:
        root = copy.deepcopy(self._root)
        change(root.find(f"{_W}body"))
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
            for name, content in (self._parts | {_PART: etree.tostring(root)}).items():
                archive.writestr(name, content)
        return saved.getvalue()


def _text(element: Any) -> str:
    marks = {f"{_W}br": "\n", f"{_W}tab": "\t"}
    runs = element.iter(f"{_W}r")
    return "".join(
        c.text or "" if c.tag == f"{_W}t" else marks.get(c.tag, "") for r in runs for c in r
    )


def _lines(body: Any) -> list[str]:
    """A string for each paragraph outside tables, with a mark of our own for a break inside one."""
    return [_text(paragraph).replace("\n", "\n\v") for paragraph in body.findall(f"{_W}p")]


def _rewriter(text: str) -> Callable[[Any], None]:
    def rewrite(body: Any) -> None:
        lines = iter(text.replace("\n\v", "\v").split("\n"))
        for paragraph in body.findall(f"{_W}p"):
            _write(paragraph, next(lines, ""))

    return rewrite


def _retabler(at: int, rows: Rows) -> Callable[[Any], None]:
    def retable(body: Any) -> None:
        table = body.findall(f"{_W}tbl")[at]
        for row in table.findall(f"{_W}tr"):
            table.remove(row)
        for values in rows:
            row = etree.SubElement(table, f"{_W}tr")
            for value in values:
                paragraph = etree.SubElement(etree.SubElement(row, f"{_W}tc"), f"{_W}p")
                _write(paragraph, "" if value is None else str(value))
        if not rows:
            body.remove(table)

    return retable


def _write(paragraph: Any, text: str) -> None:
    for child in paragraph.xpath("*[local-name() != 'pPr']"):
        paragraph.remove(child)
    run = etree.SubElement(paragraph, f"{_W}r")
    for at, line in enumerate(text.split("\v")):
        if at:
            etree.SubElement(run, f"{_W}br")
        etree.SubElement(run, f"{_W}t").text = line

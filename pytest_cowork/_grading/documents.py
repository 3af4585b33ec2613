"""The check of a Word document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from cowork_servers._kit import ToolError
from cowork_servers._kit.office import opening
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import FileCheck
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.labels import BULLET
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.tables import Grid, Names, Rows, Table, names
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Value, show

MAX_PARAGRAPHS = 100_000

_BODY_LEVEL = 10
_MARGINS = ("header", "footer", "footnotes", "endnotes")
_BREAKS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Word stores each text box a second time, for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NUMBERING = f"{qn('w:pPr')}/{qn('w:numPr')}/{qn('w:numId')}"


@dataclass(frozen=True)
class Block:
    """A paragraph, whose `level` is that of its heading style, or a table."""

    text: str
    level: int = _BODY_LEVEL
    rows: Sequence[Sequence[str]] = ()
    listed: bool = field(default=False, compare=False)
    """Whether it is an item of a list whose bullet or number is not in `text`."""

    @property
    def line(self) -> str:
        return f"- {self.text}" if self.listed else self.text

    def is_titled(self, heading: str) -> bool:
        return squash(heading) in (
            title := squash(self.text).removesuffix(":"),
            re.sub(r"^\d+(\.\d+)*[.)]? ", "", title),
        )


@dataclass(frozen=True)
class _Style:
    level: int = _BODY_LEVEL
    listed: bool = False


class Document(FileCheck):
    """A .docx file with these facts, headings and, if `table` is given, a table of those rows.

    `under` limits the check to the section below one heading. Use a check for each table.
    """

    def __init__(
        self,
        path: str,
        *,
        states: States = (),
        never: Iterable[Value] = (),
        headings: Names = (),
        under: str | None = None,
        table: Rows | None = None,
        key: Names = (),
        order_by: Names = (),
        columns: Names = (),
        free: Names = (),
    ) -> None:
        super().__init__(path, f", under {under!r}" if under else "")
        self._facts = Facts(states, never)
        self._headings, self._under = names(headings), under
        self._table = None if table is None else Table(table, key, order_by, columns, free)
        if not (self._facts or self._table):
            raise TaskError(f"{self._name} would pass any content. Give `states` or `table`.")

    @staticmethod
    def _read(path: str, data: bytes, now: datetime) -> list[Block]:
        return read_document(path, data, now)

    def _values(self) -> list[Value]:
        return self._facts.values() + (self._table.values() if self._table else [])

    def _names(self) -> list[str]:
        columns = self._table.header if self._table else ()
        headings = [*self._headings, *filter(None, [self._under])]
        return [self._path, *headings, *columns, *self._facts.labelled]

    def _judge(self, evidence: Evidence) -> Judgement:
        evidence.accept(self._path)
        blocks = evidence._parse(self._path, self._read)
        if self._under:
            if missing := find_heading(self._under, blocks):
                return Judgement.of([missing])
            blocks = section(self._under, blocks)
        return judge_blocks(blocks, self._table, self._facts, self._headings, evidence)


def judge_blocks(
    blocks: Sequence[Block],
    table: Table | None,
    facts: Facts,
    headings: Sequence[str],
    evidence: Evidence,
) -> Judgement:
    parts = []
    if table:
        tables = [block for block in blocks if table.resemblance(Grid(block.rows))]
        if not tables:
            absent = Finding("tables", f"one with the columns {show(table.columns)}", "none")
            return Judgement.of([absent])
        chosen = max(tables, key=lambda block: table.resemblance(Grid(block.rows)))
        twins = [b for b in tables if table.resemblance(Grid(b.rows)) == len(table.columns)]
        # A second table with the same header continues the first, or else competes with it.
        rows = [*chosen.rows, *(r for b in twins if b is not chosen for r in b.rows[1:])]
        parts.append(table.judge(Grid(rows), evidence._zone))
        graded = {id(block) for block in (chosen, *twins)}
        blocks = [block for block in blocks if id(block) not in graded]
    text = "\n".join(block.line for block in blocks)
    results = evidence._weigh(facts, text)
    if results := results + [find_heading(heading, blocks) for heading in headings]:
        parts.append(Judgement.of(results))
    return Judgement.mean(parts or [Judgement(1)])


def read_document(path: str, data: bytes, now: datetime) -> list[Block]:
    """What a reader sees, in order, then headers, footers and notes. Hidden text is left out."""
    with opening(path, data, "Word document") as file:
        document = docx.Document(file)
        if document.element.xpath("count(.//w:p)") > MAX_PARAGRAPHS:
            raise ToolError(f"{path} has more than {MAX_PARAGRAPHS:,} paragraphs and cells.")
        styles = {
            style.style_id: _Style(_level(style.name), _is_listed(style.element, False))
            for style in document.styles
        }
        blocks = list(_blocks(document.element.body, styles))
        for relation in document.part.rels.values():
            if relation.reltype.rpartition("/")[2] in _MARGINS:
                margin = _blocks(parse_xml(relation.target_part.blob), styles)
                # Level 0, so that no section runs on into them.
                blocks += [Block(block.text, 0) for block in margin]
        return blocks


def _blocks(parent: Any, styles: dict[str, _Style]) -> Iterator[Block]:
    for child in parent:
        if child.tag == qn("w:p"):
            text, style = _text(child), styles.get(child.style, _Style())
            listed = style.level == _BODY_LEVEL and _is_listed(child, style.listed)
            yield Block(text, style.level, listed=listed and not BULLET.match(text))
            for box in _own(child, "w:txbxContent"):
                yield from _blocks(box, styles)
        elif child.tag == qn("w:tbl"):
            rows = [_cells(row, styles) for row in child.iterchildren(qn("w:tr"))]
            yield Block("\n".join("\t".join(row) for row in rows), rows=rows)
        else:
            yield from _blocks(child, styles)


def _cells(row: Any, styles: dict[str, _Style]) -> list[str]:
    cells = []
    for cell in row.iterchildren(qn("w:tc")):
        text = "\n".join(block.text for block in _blocks(cell, styles))
        cells += [text, *[""] * (min(cell.grid_span, 64) - 1)]
    return cells


def _text(paragraph: Any) -> str:
    pieces = []
    for run in _own(paragraph, "w:r"):
        hidden = run.rPr is not None and run.rPr.vanish is not None and run.rPr.vanish.val
        if not hidden:
            pieces += [c.text or "" if c.tag == qn("w:t") else _BREAKS.get(c.tag, "") for c in run]
    return "".join(pieces)


def _own(paragraph: Any, tag: str) -> Iterator[Any]:
    """The paragraph's elements of that kind, less those within its text boxes."""
    for element in paragraph.iter(qn(tag)):
        if next(element.iterancestors(qn("w:p"), _FALLBACK)) is paragraph:
            yield element


def _is_listed(element: Any, default: bool) -> bool:
    """Of a paragraph or a style. The list numbered 0 is none."""
    numbering = element.find(_NUMBERING)
    return default if numbering is None else bool(numbering.get(qn("w:val")) != "0")


def _level(style: str | None) -> int:
    heading = re.fullmatch(r"heading (\d)", (style or "").casefold())
    return int(heading[1]) if heading else _BODY_LEVEL


def find_heading(heading: str, blocks: Sequence[Block]) -> Finding | None:
    if any(block.is_titled(heading) for block in blocks):
        return None
    present = [block.text for block in blocks if 0 < block.level < _BODY_LEVEL]
    return Finding("headings", show(heading), show(present[:10]))


def section(heading: str, blocks: Sequence[Block]) -> list[Block]:
    """The blocks below a heading, down to the next that is as high."""
    titled = [at for at, block in enumerate(blocks) if block.level and block.is_titled(heading)]
    start = min(titled, key=lambda at: blocks[at].level, default=len(blocks) - 1)
    level = min(blocks[start].level, _BODY_LEVEL - 1)
    ends = (at for at in range(start + 1, len(blocks)) if blocks[at].level <= level)
    return list(blocks[start + 1 : next(ends, None)])

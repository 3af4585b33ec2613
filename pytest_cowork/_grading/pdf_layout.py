"""Paragraphs, headings and tables, recovered from where a PDF puts its words."""

import io
import itertools
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import pdfplumber
from pdfminer.psexceptions import PSException
from pdfplumber.utils.clustering import cluster_objects
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

from cowork_servers._kit import ToolError
from pytest_cowork._grading.documents import Block

MAX_PAGES = 100
MAX_CHARACTERS = 300_000

# pdfplumber wraps only some of what a damaged file makes pdfminer raise.
_DAMAGE = (
    PdfminerException,
    MalformedPDFException,
    PSException,
    LookupError,
    TypeError,
    ValueError,
)
# Words further apart than this many times their size are in different cells.
_GAP = 0.8
# Symbol fonts put theirs in the private area, or give them no character at all.
_BULLET = re.compile(r"[•◦▪·\ue000-\uf8ff]|\(cid:\d+\)")


@dataclass
class _Run:
    """Words that stand together on a line. Lengths are in points, from the top left."""

    text: str
    left: float
    right: float
    top: float
    size: float
    first_word: float


@dataclass
class _Part:
    """A paragraph, or with `rows` a table."""

    top: float
    text: str = ""
    size: float = 0
    rows: list[list[str]] = field(default_factory=list)


def read_pdf(path: str, data: bytes, now: datetime) -> list[Block]:
    """As `read_document`. Text larger than the body's is a heading, the largest the highest."""
    with reading_pages(path, data) as read:
        pages = [_parts(page) for page in read]
    if not any(pages):
        raise ToolError(f"{path} has no text. A picture of a page is not read.")
    margins = _take_margins(pages)
    parts = _joined(pages)
    sizes: Counter[float] = Counter()
    for part in parts:
        sizes[part.size] += len(part.text) + sum(len(cell) for row in part.rows for cell in row)
    body = max(sizes, key=sizes.__getitem__, default=0)
    levels = sorted((size for size in sizes if size > body), reverse=True)[:9]

    def block(part: _Part) -> Block:
        if part.rows:
            return Block("\n".join(map("\t".join, part.rows)), rows=part.rows)
        return (
            Block(part.text, levels.index(part.size) + 1)
            if part.size in levels
            else Block(part.text)
        )

    return [*map(block, parts), *(Block(part.text, 0) for part in margins)]


@contextmanager
def reading_pages(path: str, data: bytes) -> Iterator[Iterator[Any]]:
    """pdfplumber's pages. If the file is too large or damaged, that is a `ToolError`."""

    def counted(pages: Sequence[Any]) -> Iterator[Any]:
        characters = 0
        for page in pages:
            if (characters := characters + len(page.chars)) > MAX_CHARACTERS:
                raise ToolError(f"{path} has more than {MAX_CHARACTERS:,} characters.")
            yield page
            page.close()

    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise ToolError(f"{path} has more than {MAX_PAGES} pages.")
            yield counted(pdf.pages)
    except _DAMAGE as error:
        raise ToolError(f"{path} is not a readable PDF: {error}") from error


def _parts(page: Any) -> list[_Part]:
    words = [word for word in page.extract_words(return_chars=True) if _is_in(word, page.bbox)]
    parts = []
    for table in page.find_tables():
        # A frame around a paragraph, or stripes behind rows, are no table's cells.
        if len(table.columns) > 1 and len(table.rows) > 1:
            area = table.bbox
            parts += _ruled([word for word in words if _is_in(word, area)], table)
            words = [word for word in words if not _is_in(word, area)]
    lines = list(_lines(words))
    margin = min((line[0].left for line in lines), default=0)
    edge = max([page.bbox[2] - margin, *(line[-1].right for line in lines)])
    for group in _groups(lines):
        parts += [_unruled(group)] if len(group[0]) > 1 else _paragraphs(group, edge)
    return sorted(parts, key=lambda part: part.top)


def _middle(word: Any) -> tuple[float, float]:
    return (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2


def _is_in(word: Any, area: Sequence[float]) -> bool:
    """By its middle, since tall letters may cross a rule."""
    x, y = _middle(word)
    return area[0] <= x <= area[2] and area[1] <= y <= area[3]


def _ruled(words: Sequence[Any], table: Any) -> list[_Part]:
    """Every row is cut at every column, since some styles rule only every other row."""
    edges = sorted({cell[0] for cell in table.cells})
    tops = sorted({cell[1] for cell in table.cells})
    rows = [[""] * len(edges) for _ in tops]
    for word in words:
        x, y = _middle(word)
        row, column = rows[bisect(tops, y) - 1], bisect(edges, x) - 1
        row[column] = f"{row[column]} {word['text']}".strip()
    sizes = Counter(round(word["chars"][0]["size"]) for word in words)
    return [_Part(tops[0], size=size, rows=rows) for size, _ in sizes.most_common(1)]


def _lines(words: Sequence[Any]) -> Iterator[list[_Run]]:
    for line in cluster_objects([*words], "bottom", 3):
        runs: list[_Run] = []
        for word in sorted(line, key=lambda word: word["x0"]):
            size, last = round(word["chars"][0]["size"]), runs[-1] if runs else None
            is_bullet = last and len(runs) == 1 and _BULLET.fullmatch(last.text)
            if last and (is_bullet or word["x0"] - last.right < _GAP * size):
                before = "•" if is_bullet else last.text
                last.text, last.right = f"{before} {word['text']}", word["x1"]
            else:
                width = word["x1"] - word["x0"]
                runs.append(_Run(word["text"], word["x0"], word["x1"], word["top"], size, width))
        yield runs


def _groups(lines: Sequence[list[_Run]]) -> Iterator[list[list[_Run]]]:
    """Stretches of prose, and of lines in columns."""
    group: list[list[_Run]] = []
    for line in lines:
        if group and not _belongs(line, group):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _belongs(line: Sequence[_Run], group: Sequence[Sequence[_Run]]) -> bool:
    if len(group[0]) == 1:
        return len(line) == 1
    if len(line) > 1:
        return line[0].top - group[-1][0].top < 4 * line[0].size
    columns = sum(run.left < line[0].right and line[0].left < run.right for run in group[0])
    return columns <= 1 and _is_tight(group[-1][0], line[0])


def _is_tight(above: _Run, below: _Run) -> bool:
    """Whether two lines are as close as those of one paragraph."""
    return above.size == below.size and below.top - above.top < 1.45 * below.size


def _unruled(lines: Sequence[Sequence[_Run]]) -> _Part:
    """Columns are parted by the gaps that run through every line."""
    edges: list[float] = []
    for run in sorted(itertools.chain(*lines), key=lambda run: run.left):
        if edges and run.left < edges[-1]:
            edges[-1] = max(edges[-1], run.right)
        else:
            edges.append(run.right)
    pairs = list(itertools.pairwise(line[0] for line in lines))
    spaced = not all(itertools.starmap(_is_tight, pairs))
    rows: list[list[str]] = []
    for at, line in enumerate(lines):
        # Where rows are no further apart than lines, only a lone cell is taken to have wrapped.
        if not (at and _is_tight(*pairs[at - 1]) and (spaced or len(line) == 1)):
            rows.append([""] * len(edges))
        for run in line:
            column = next(n for n, edge in enumerate(edges) if run.right <= edge)
            rows[-1][column] = f"{rows[-1][column]} {run.text}".strip()
    return _Part(lines[0][0].top, size=lines[0][0].size, rows=rows)


def _paragraphs(lines: Sequence[Sequence[_Run]], edge: float) -> list[_Part]:
    """A line goes on from the one above if its first word had no room there."""
    parts: list[_Part] = []
    above = None
    for (run,) in lines:
        if above and _is_tight(above, run) and above.right + run.first_word + run.size > edge:
            parts[-1].text += f" {run.text}"
        else:
            parts.append(_Part(run.top, run.text, run.size))
        above = run
    return parts


def _take_margins(pages: Sequence[list[_Part]]) -> list[_Part]:
    """Remove what opens or closes several pages at one height, with nothing but digits changed."""

    def mark(part: _Part) -> tuple[int, str]:
        return round(part.top), re.sub(r"\d+", "0", part.text)

    ends = [{id(p): p for p in (*page[:1], *page[-1:]) if p.text} for page in pages]
    marks = Counter(mark(part) for page in ends for part in page.values())
    margins = [part for page in ends for part in page.values() if marks[mark(part)] > 1]
    for page in pages:
        page[:] = [part for part in page if not any(part is margin for margin in margins)]
    return margins


def _joined(pages: Sequence[list[_Part]]) -> list[_Part]:
    """A table goes on from the foot of one page to the head of the next."""
    parts: list[_Part] = []
    for page in filter(None, pages):
        before, after = parts[-1].rows if parts else [], page[0].rows
        if before and after and len(before[0]) == len(after[0]):
            before += after[after[0] == before[0] :]
            page = page[1:]
        parts += page
    return parts

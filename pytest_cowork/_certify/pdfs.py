"""Alterations of a PDF file: of its pages, and of its content, which is typeset again."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime

import pypdf

from pytest_cowork._certify.alteration import Edit, spread, within
from pytest_cowork._certify.grids import Cells, Rows
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.documents import Block
from pytest_cowork._grading.pdf_layout import read_pdf
from pytest_cowork._grading.tables import Table
from pytest_cowork._typesetting import typeset


def page_edits(path: str, data: bytes) -> Iterator[Edit]:
    """For a file that is put together from pages of others."""
    reader = pypdf.PdfReader(io.BytesIO(data))
    pages, place = list(range(len(reader.pages))), f"{path}/pages"

    def written(numbers: Sequence[int], extra: bytes | None = None) -> bytes:
        writer = pypdf.PdfWriter()
        for number in numbers:
            writer.add_page(reader.pages[number])
        if extra:
            writer.append(io.BytesIO(extra))
        writer.write(saved := io.BytesIO())
        return saved.getvalue()

    for at in spread(len(pages), 3):
        yield Edit(place, f"page {at + 1} dropped", written(pages[:at] + pages[at + 1 :]))
        yield Edit(place, f"page {at + 1} doubled", written(pages[: at + 1] + pages[at:]))
    invented = typeset(["Something else"])
    yield Edit(place, "a page invented", written(pages, invented))
    yield Edit(place, "the last page replaced", written(pages[:-1], invented))
    if len(pages) > 1:
        yield Edit(place, "two pages swapped", written([pages[1], pages[0], *pages[2:]]))
    yield Edit(place, "saved by another program", written(pages), True)


def pdf_edits(path: str, data: bytes, keys: Sequence[Table], now: datetime) -> Iterator[Edit]:
    blocks = read_pdf(path, data, now)
    prose = "\n".join(block.text for block in blocks if not block.rows)
    tables = [[list(row) for row in block.rows] for block in blocks if block.rows]
    # Were this to fail, every damaged copy would too, for no merit of the checks.
    yield Edit(path, "typeset again", _typeset(blocks, prose, tables), True)
    for what, text in damaged_texts(prose):
        yield Edit(f"{path}/text", what, _typeset(blocks, text, tables))
    for what, text in equivalent_texts(prose, greeting=False):
        yield Edit(f"{path}/text", what, _typeset(blocks, text, tables), True)
    if tables:
        yield Edit(path, "tables without rules", _typeset(blocks, prose, tables, False), True)
    for at, rows in enumerate(tables):
        place, grid = f"{path}/table {at + 1}", Cells(rows, keys)
        before, after = tables[:at], tables[at + 1 :]
        yield Edit(place, "the table removed", _typeset(blocks, prose, [*before, [], *after]))
        for each in (*grid.damage(), *grid.equivalents()):
            content = _typeset(blocks, prose, [*before, each.rows, *after])
            yield Edit(within(place, each.column), each.what, content, each.harmless)


def _typeset(
    blocks: Sequence[Block], prose: str, tables: Sequence[Rows], ruled: bool = True
) -> bytes:
    lines, grids = iter(prose.split("\n")), iter(tables)
    marks = {1: "# ", 2: "## ", 3: "### "}
    parts = [next(grids) if b.rows else marks.get(b.level, "") + next(lines, "") for b in blocks]
    return typeset(filter(None, parts), ruled=ruled)

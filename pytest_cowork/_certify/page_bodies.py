"""Alterations of a page's content, and that content as each knowledge base stores it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cowork_db import Row
from cowork_servers._notion.arguments import rich
from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import spread, within
from pytest_cowork._certify.grids import Cells, Rows
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.documents import Block
from pytest_cowork._grading.markdown import as_table
from pytest_cowork._grading.tables import Table
from pytest_cowork._layouts import as_text

_Variation = tuple[str, str, list[Block], bool]
_MOST_OLD = 4


def body_variations(
    blocks: Sequence[Block], before: Sequence[Block] | None, keys: Sequence[Table]
) -> Iterator[_Variation]:
    """What the solution wrote is damaged and respelled. What it found is only damaged."""

    def swapped(new: dict[int, Block | None]) -> list[Block]:
        return [each for at, block in enumerate(blocks) if (each := new.get(at, block))]

    written = [at for at, block in enumerate(blocks) if block not in (before or ())]
    lines = [at for at in written if not blocks[at].rows]
    text = "\n".join(blocks[at].text.replace("\n", " ") for at in lines)
    for harmless, texts in (
        (False, damaged_texts(text)),
        (True, equivalent_texts(text, greeting=False)),
    ):
        for what, result in texts:
            new = iter(result.split("\n"))
            reworded = swapped({at: replace(blocks[at], text=next(new, "")) for at in lines})
            yield "text", what, reworded, harmless
    for number, at in enumerate((at for at in written if blocks[at].rows), 1):
        grid = Cells(blocks[at].rows, keys)
        yield f"table {number}", "the table removed", swapped({at: None}), False
        for each in (*grid.damage(), *grid.equivalents()):
            place = within(f"table {number}", each.column)
            yield place, each.what, swapped({at: _table(each.rows)}), each.harmless
    kept = [at for at in range(len(blocks)) if at not in written]
    for at in (kept[n] for n in spread(len(kept), _MOST_OLD)):
        block, which = blocks[at], repr(blocks[at].text[:40])
        yield "rest", f"{which} removed", swapped({at: None}), False
        if block.rows:
            *rows, last = map(list, block.rows)
            wrong = _table([*rows, [*last[:-1], cells.changed(last[-1])]])
        else:
            wrong = replace(block, text=str(cells.changed(block.text)))
        yield "rest", f"{which} changed", swapped({at: wrong}), False


def as_markdown(blocks: Sequence[Block]) -> str:
    def written(block: Block) -> str:
        if not block.rows:
            return f"{'#' * block.level} {block.text}" if block.level <= 6 else block.text
        rows = [[c.replace("|", r"\|").replace("\n", "<br>") for c in row] for row in block.rows]
        rows.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    return "\n\n".join(map(written, blocks))


def as_blocks(blocks: Sequence[Block], page: str) -> Iterator[Row]:
    def row(parent: str, at: int, kind: str, body: Row) -> Row:
        place = {"id": f"{parent}/{at}", "parent_id": parent, "position": at}
        return place | {"type": kind, "block_data": {kind: body}}

    for at, block in enumerate(blocks):
        if block.rows:
            yield row(page, at, "table", {"table_width": len(block.rows[0])})
            for number, line in enumerate(block.rows):
                yield row(f"{page}/{at}", number, "table_row", {"cells": [*map(rich, line)]})
        else:
            kind = f"heading_{block.level}" if block.level <= 3 else "paragraph"
            yield row(page, at, kind, {"rich_text": rich(block.text)})


def _table(rows: Rows) -> Block:
    return as_table(as_text(rows))

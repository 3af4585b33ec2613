"""What must be written on a page, and that an edit leaves the rest of it alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from pytest_cowork._grading.documents import Block, find_heading, judge_blocks, section
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.labels import Labels
from pytest_cowork._grading.prose import Facts
from pytest_cowork._grading.tables import Table
from pytest_cowork._grading.text import squash, unmark
from pytest_cowork._grading.values import Value, show


@dataclass(frozen=True)
class Contents:
    """What one check asks of a page, or of its section `under` a heading."""

    facts: Facts
    headings: Sequence[str]
    under: str | None
    table: Table | None

    def __bool__(self) -> bool:
        return bool(self.facts or self.facts.never or self.headings or self.table)

    def values(self) -> list[Value]:
        return (self.table.values() if self.table else []) + self.facts.values()

    def names(self) -> list[str]:
        columns = self.table.header if self.table else ()
        return [*self.headings, *filter(None, [self.under]), *columns, *self.facts.labelled]

    def judge(self, old: Sequence[Block], new: Sequence[Block], evidence: Evidence) -> Judgement:
        """What was there before and is to stay neither states a fact nor competes with one."""
        if self.under and (missing := find_heading(self.under, new)):
            return Judgement.of([missing])
        before = self.scope(old)
        stays = {line.text for line in lines(before)} - self.replaced(before, evidence)
        tables = [block for block in before if block.rows and not self._is_graded(block)]
        blocks = []
        for block in self.scope(new):
            whole = self.table and block.rows and block not in tables
            if whole or any(map(block.is_titled, self.headings)):
                blocks.append(block)
            else:
                blocks += [line for line in lines([block]) if line.text not in stays]
        return judge_blocks(blocks, self.table, self.facts, self.headings, evidence)

    def scope(self, blocks: Sequence[Block]) -> Sequence[Block]:
        if self.under is None:
            return blocks
        return [] if find_heading(self.under, blocks) else section(self.under, blocks)

    def replaced(self, blocks: Sequence[Block], evidence: Evidence) -> set[str]:
        """The lines that may go: the graded table's, and those with a label or a `never` value."""
        labels, forbidden = Labels(self.facts.labelled), Facts((), self.facts.never)
        return {
            line.text
            for block in blocks
            for line in lines([block])
            if self._is_graded(block)
            or labels.on_line(unmark(line.text))
            or (forbidden.never and evidence._weigh(forbidden, line.text))
        }

    def _is_graded(self, block: Block) -> bool:
        """The graded table may have gained columns."""
        if not (self.table and block.rows):
            return False
        return {*map(squash, block.rows[0])} <= {*map(squash, self.table.header)}


def lost_or_stray(
    old: Sequence[Block], new: Sequence[Block], contents: Sequence[Contents], evidence: Evidence
) -> Iterator[Finding]:
    """Outside what is graded, nothing may change. Inside it, lines may be added or replaced."""
    for was, now in zip_longest(_outside(old, contents), _outside(new, contents), fillvalue=""):
        if squash(was) != squash(now):
            yield Finding("the rest of the page", show(was), show(now))
            return
    replaced = {text for each in contents for text in each.replaced(each.scope(old), evidence)}
    remaining = (squash(line.text) for line in lines(new))
    for line in lines(old):
        if line.text not in replaced and squash(line.text) not in remaining:
            yield Finding("the rest of the page", show(line.text), "it changed, moved or gone")
            return


def lines(blocks: Iterable[Block]) -> Iterator[Block]:
    """With each row of a table as a block of its own."""
    for block in blocks:
        yield from (Block("\t".join(row)) for row in block.rows) if block.rows else [block]


def _outside(blocks: Sequence[Block], contents: Sequence[Contents]) -> list[str]:
    graded = {id(block) for each in contents for block in each.scope(blocks)}
    headings = [each.under for each in contents if each.under]
    rest = (b for b in blocks if id(b) not in graded and not any(map(b.is_titled, headings)))
    return [line.text for line in lines(rest)]

"""Comparing a grid of cells with the rows expected: strict on content, lenient on form."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.dates import day_comes_first
from pytest_cowork._grading.findings import Comparison, Finding, Judgement
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import (
    Reader,
    Value,
    is_exact,
    is_number,
    magnitude,
    places,
    show,
)

MAX_ROWS = 100_000
MAX_CELLS = 1_000_000

Rows = Iterable[Mapping[str, Value]]
Names = str | Sequence[str]


@dataclass(frozen=True)
class Grid:
    """Cells by row and column, and how to name the place of one in a message."""

    rows: Sequence[Sequence[object]]
    place: Callable[[int, int], str] = lambda row, column: f"row {row + 1}, column {column + 1}"


@dataclass(frozen=True)
class _Line:
    number: int
    cells: dict[str, object]


class Table:
    """The expected rows. `key` names the columns that tell rows apart, `free` those not graded."""

    def __init__(
        self, rows: Rows, key: Names, order_by: Names, columns: Names, free: Names
    ) -> None:
        self.rows = [dict(row) for row in rows]
        self.free = names(free)
        self.columns = names(columns) or tuple(self.rows[0] if self.rows else ())
        self.columns = tuple(column for column in self.columns if column not in self.free)
        self.header = (*self.columns, *self.free)
        self.key = names(key)
        self.order_by = names(order_by)
        if not self.columns:
            raise TaskError("A table with no rows needs `columns`, to say what its header holds.")
        needed = {*self.columns, *self.key, *self.order_by}
        if lacking := {column for row in self.rows for column in needed - row.keys()}:
            raise TaskError(f"Not every expected row has {show(sorted(lacking))}.")
        reader = Reader(None)
        for value in self.values():
            reader.identity(value)
        keys = {tuple(reader.identity(row[column]) for column in self.key) for row in self.rows}
        if self.key and len(keys) < len(self.rows):
            raise TaskError(f"The key {show(self.key)} does not tell the expected rows apart.")

    def values(self) -> list[Value]:
        return [len(self.rows), *(row[column] for row in self.rows for column in self.columns)]

    def resemblance(self, grid: Grid) -> int:
        """How many of the expected columns the grid's best row names."""
        most = 0
        for row in grid.rows:
            if (most := max(most, self._named(row))) == len(self.columns):
                break
        return most

    def judge(self, grid: Grid, zone: tzinfo | None) -> Judgement:
        most = self.resemblance(grid)
        if not most:
            first = next((row for row in grid.rows if not all(map(_is_blank, row))), ())
            found = (
                show([cell for cell in first if not _is_blank(cell)][:10]) if first else "no cells"
            )
            return Judgement(0, (Finding("header", f"the columns {show(self.columns)}", found),))
        top = next(n for n, row in enumerate(grid.rows) if self._named(row) == most)
        positions, findings = self._read_header(grid, top)
        if any(column not in positions for column in self.columns):
            return Judgement(0, tuple(findings))
        lines = [
            _Line(number, {name: _cell(row, at) for name, at in positions.items()})
            for number, row in enumerate(grid.rows[top + 1 :], top + 1)
            if not all(map(_is_blank, row))
        ]
        body = _Body(self, lines, zone, lambda line, name: grid.place(line.number, positions[name]))
        judgement = body.judge()
        score = judgement.score / 2 if findings else judgement.score
        return Judgement(score, (*findings, *judgement.findings), judgement.table)

    def _named(self, row: Sequence[object]) -> int:
        texts = {squash(str(cell)) for cell in row if cell is not None}
        return sum(squash(column) in texts for column in self.columns)

    def _read_header(self, grid: Grid, top: int) -> tuple[dict[str, int], list[Finding]]:
        wanted = {squash(column): column for column in self.header}
        used = {at for row in grid.rows[top:] for at, cell in enumerate(row) if not _is_blank(cell)}
        positions, findings = {}, []
        for at in sorted(used):
            title = _cell(grid.rows[top], at)
            if (name := wanted.pop(squash(str(title)), None)) is not None:
                positions[name] = at
            else:
                found = "cells under no heading" if _is_blank(title) else show(title)
                findings.append(Finding(grid.place(top, at), "no further column", found))
        missing = [Finding("header", f"a column {name!r}", "none") for name in wanted.values()]
        return positions, missing + findings


class _Body:
    """The lines below a header, paired with the expected rows in close to linear time."""

    def __init__(
        self,
        table: Table,
        lines: list[_Line],
        zone: tzinfo | None,
        place: Callable[[_Line, str], str],
    ) -> None:
        self._table, self._lines, self._place = table, lines, place
        texts = (c for line in lines for c in line.cells.values() if isinstance(c, str))
        self._reader = Reader(zone, day_comes_first(texts))
        self._lookup = [
            column
            for column in table.key or table.columns
            if all(is_exact(row[column]) for row in table.rows)
        ]

    def judge(self) -> Judgement:
        rows, pairs = self._table.rows, self._pair()
        findings, right = [], 0
        for line in self._lines:
            if line.number not in pairs:
                place = self._place(line, self._table.columns[0])
                found = ", ".join(self._reader.describe(cell) for cell in line.cells.values())
                findings.append(Finding(place, "no such row, or not twice", found))
            elif wrong := self._wrong(rows[pairs[line.number]], line):
                findings += [self._cell_finding(rows[pairs[line.number]], line, c) for c in wrong]
            else:
                right += 1
        paired = set(pairs.values())
        findings += [
            Finding("rows", f"one with {describe(row, self._table.columns)}", "none")
            for index, row in enumerate(rows)
            if index not in paired
        ]
        total = len(rows) + len(self._lines)
        score = 2 * right / total if total else 1.0
        if self._table.order_by and (misplaced := self._misplaced(pairs)):
            score, findings = score / 2, [*findings, misplaced]
        return Judgement(score, tuple(findings), self._comparison(pairs) if findings else None)

    def _comparison(self, pairs: dict[int, int]) -> Comparison:
        columns, rows = self._table.columns, self._table.rows

        def cells(row: Mapping[str, object] | None) -> list[str] | None:
            return ["" if row[c] is None else str(row[c])[:200] for c in columns] if row else None

        compared = []
        for line in self._lines:
            row = rows[pairs[line.number]] if line.number in pairs else None
            compared.append((cells(row), cells(line.cells), self._wrong(row, line) if row else []))
        missing = sorted(set(range(len(rows))).difference(pairs.values()))
        return Comparison(columns, (*compared, *((cells(rows[at]), None, []) for at in missing)))

    def _pair(self) -> dict[int, int]:
        """Line numbers to row indexes. Lines that are wholly right choose first."""
        pairs: dict[int, int] = {}
        self._pair_by([*self._lookup, *self._telling_figure()], pairs, whole=True)
        self._pair_by(self._lookup, pairs, whole=False)
        return pairs

    def _telling_figure(self) -> list[str]:
        """Of the columns of rounded figures, the one that best tells the rows apart."""
        table = self._table
        figures = [c for c in table.key or table.columns if c not in self._lookup]
        figures.sort(key=lambda column: -len({str(row[column]) for row in table.rows}))
        return figures[:1]

    def _pair_by(self, columns: Sequence[str], pairs: dict[int, int], whole: bool) -> None:
        rows, taken = self._table.rows, set(pairs.values())
        waiting: dict[tuple[Hashable, ...], list[int]] = defaultdict(list)
        for index, row in enumerate(rows):
            if index not in taken:
                waiting[tuple(self._reader.identity(row[c]) for c in columns)].append(index)
        # Only forms that some row has are tried, or each column would double the combinations.
        known = [set(forms) for forms in zip(*waiting, strict=True)]
        roundings = [{places(r[c]) for r in rows if not is_exact(r[c])} for c in columns]
        for line in (line for line in self._lines if waiting and line.number not in pairs):
            forms = [
                sorted(self._reader.identities(line.cells[column], rounded) & present, key=str)
                for column, rounded, present in zip(columns, roundings, known, strict=True)
            ]
            for bucket in filter(None, map(waiting.get, itertools.product(*forms))):
                fits = (i for i in bucket if not (whole and self._wrong(rows[i], line)))
                if (chosen := next(fits, None)) is not None:
                    bucket.remove(chosen)
                    pairs[line.number] = chosen
                    break

    def _wrong(self, row: Mapping[str, Value], line: _Line) -> list[str]:
        return [c for c in self._table.columns if not self._reader.matches(row[c], line.cells[c])]

    def _cell_finding(self, row: Mapping[str, Value], line: _Line, column: str) -> Finding:
        whose = f" for {describe(row, self._table.key)}" if self._table.key else ""
        where = f"{self._place(line, column)} ({column}{whose})"
        return Finding(where, show(row[column]), self._reader.describe(line.cells[column]))

    def _misplaced(self, pairs: dict[int, int]) -> Finding | None:
        rows, naming = self._table.rows, self._table.key or self._table.columns
        ties = itertools.groupby(rows, lambda row: [_rank(row[c]) for c in self._table.order_by])
        ranks = [rank for rank, (_, tied) in enumerate(ties) for _ in tied]
        for before, after in itertools.pairwise(pairs[number] for number in sorted(pairs)):
            if ranks[before] > ranks[after]:
                early, late = (describe(rows[at], naming) for at in (after, before))
                return Finding("order of rows", f"{early} before {late}", "it after")
        return None


def describe(row: Mapping[str, object], columns: Iterable[str]) -> str:
    return ", ".join(f"{column}={show(row[column])}" for column in columns)


def names(given: Names) -> tuple[str, ...]:
    """One name or several, as several."""
    return (given,) if isinstance(given, str) else tuple(given)


def _rank(value: Value) -> object:
    """The same for values that tie, such as `0` and `0.00`."""
    return magnitude(value) if is_number(value) else str(value)


def _cell(row: Sequence[object], at: int) -> object:
    return row[at] if at < len(row) else None


def _is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not squash(cell))

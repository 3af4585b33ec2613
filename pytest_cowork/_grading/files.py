"""The checks of plain files: text, CSV, JSON, and a file that has to move."""

import csv
import io
import json
from collections.abc import Iterable
from decimal import Decimal

from cowork_servers._kit import ToolError
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import FileCheck
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.tables import MAX_CELLS, MAX_ROWS, Grid, Names, Rows, Table
from pytest_cowork._grading.values import Value

# Where a CSV file's header is looked for. No field in it can be too long for the csv module.
_BEGINNING = 20_000


class TextFile(FileCheck):
    """A UTF-8 text or Markdown file that states these facts.

    With `only`, it may have no `label: value` line but those of `states`, and each just once.
    """

    def __init__(
        self, path: str, *, states: States, never: Iterable[Value] = (), only: bool = False
    ) -> None:
        super().__init__(path)
        self._facts, self._only = Facts(states, never), only
        if not self._facts:
            raise TaskError(f"{self._name} would pass any content. Give `states`.")

    def _values(self) -> list[Value]:
        return self._facts.values()

    def _names(self) -> list[str]:
        return [self._path, *self._facts.labelled]

    def _judge(self, evidence: Evidence) -> Judgement:
        evidence.accept(self._path)
        text = _read_text(evidence, self._path)
        results = evidence._weigh(self._facts, text)
        return Judgement.of([*results, *(self._facts.further_lines(text) if self._only else ())])


class DataFile(FileCheck):
    """A file of exactly these rows: a JSON array of objects if it ends in .json, or else CSV."""

    def __init__(
        self,
        path: str,
        rows: Rows,
        *,
        key: Names = (),
        order_by: Names = (),
        columns: Names = (),
        free: Names = (),
    ) -> None:
        super().__init__(path)
        self._table = Table(rows, key, order_by, columns, free)

    def _values(self) -> list[Value]:
        return self._table.values()

    def _names(self) -> list[str]:
        return [self._path, *self._table.header]

    def _judge(self, evidence: Evidence) -> Judgement:
        evidence.accept(self._path)
        text = _read_text(evidence, self._path)
        grid = self._json(text) if self._path.casefold().endswith(".json") else self._csv(text)
        return self._table.judge(grid, evidence._zone)

    def _csv(self, text: str) -> Grid:
        """Split by whichever separator brings out the expected header."""
        if max(map(text.count, "\r\n")) > MAX_ROWS:
            raise ToolError(f"{self._path} has more than {MAX_ROWS:,} lines.")
        separator = max(",;\t|", key=lambda each: self._resemblance(text[:_BEGINNING], each))
        if text.count(separator) > MAX_CELLS:
            raise ToolError(f"{self._path} has more than {MAX_CELLS:,} cells.")
        try:
            return _split(text, separator)
        except csv.Error as error:
            raise ToolError(f"{self._path} is not CSV: {error}.") from error

    def _resemblance(self, text: str, separator: str) -> int:
        return self._table.resemblance(_split(text, separator))

    def _json(self, text: str) -> Grid:
        try:
            data = json.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise ToolError(f"{self._path} is not JSON: {error}.") from error
        items = [data] if isinstance(data, dict) else data
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise ToolError(f"{self._path} is not an array of objects.")
        header = list(dict.fromkeys(name for item in items for name in item))
        if len(items) > MAX_ROWS or len(header) > 100:
            raise ToolError(f"{self._path} has more than {MAX_ROWS:,} objects or 100 fields.")
        rows = [[item.get(name) for name in header] for item in items]
        return Grid([header or self._table.header, *rows], lambda row, _: f"object {row}")


class Moved(FileCheck):
    """The input file that was at `source` is now at `target`, unchanged, and only there."""

    def __init__(self, source: str, target: str) -> None:
        super().__init__(target, f", from {source}")
        self._source = source

    def _judge(self, evidence: Evidence) -> Judgement:
        if self._source not in evidence._start.files:
            raise TaskError(f"{self._source} is not among the task's input files.")
        evidence.accept(self._source)
        if evidence.read(self._path) != evidence._start.files[self._source]:
            return Judgement.of([Finding(self._path, f"what {self._source} held", "other content")])
        stayed = evidence._files.exists(self._source)
        return Judgement.of(
            [None, Finding(self._source, "it gone", "it there") if stayed else None]
        )


def _split(text: str, separator: str) -> Grid:
    lines = io.StringIO(text, newline="")
    return Grid(list(csv.reader(lines, delimiter=separator, skipinitialspace=True)))


def _read_text(evidence: Evidence, path: str) -> str:
    try:
        return evidence.read(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ToolError(f"{path} is not UTF-8 text.") from error

"""The check of rows in the database."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import sql

from cowork_db import Change, Database
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import SingleCheck, assign
from pytest_cowork._grading.evidence import Evidence, altered
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.standing import row_of
from pytest_cowork._grading.tables import Names, describe, names
from pytest_cowork._grading.values import Reader, Value, is_number, show

# How many of the rows that are left over on each side are compared, to name the wrong cells.
_LEFT_OVER = 100


@dataclass(frozen=True)
class _Wanted:
    kind: str
    row: Mapping[str, Any]


class Rows(SingleCheck):
    """Exactly these rows of `schema.table` were inserted, updated and deleted.

    An inserted row is graded on the columns given. An updated row gives its primary key, or `key`,
    and the new values; its other columns must be as they were, except those in `free`. A deleted
    row gives enough columns to tell it. The agent may have had to create the table.
    """

    def __init__(
        self,
        table: str,
        *,
        inserted: Iterable[Mapping[str, Any]] = (),
        updated: Iterable[Mapping[str, Any]] = (),
        deleted: Iterable[Mapping[str, Any]] = (),
        key: Names = (),
        free: Names = (),
    ) -> None:
        self._table, self._key, self._free = table.replace('"', ""), names(key), names(free)
        self._name = f"Rows of {self._table}"
        self._exists = True
        kinds = {"insert": inserted, "update": updated, "delete": deleted}
        self._wanted = [_Wanted(kind, row) for kind, rows in kinds.items() for row in rows]
        if not self._wanted:
            raise TaskError(f"{self._name} expects no change. Untouched rows need no check.")

    def _values(self) -> list[Value]:
        cells = (value for wanted in self._wanted for value in wanted.row.values())
        return [len(self._wanted), *(c for c in cells if not isinstance(c, list | dict | bytes))]

    def _survey(self, database: Database) -> None:
        name = sql.Identifier(*self._table.split(".", 1)).as_string()
        self._exists = database.query("SELECT to_regclass(%s) AS at", [name])[0]["at"] is not None

    def _names(self) -> list[str]:
        """Only a table that the agent must create needs its names spelled out."""
        if self._exists:
            return []
        columns = dict.fromkeys(column for wanted in self._wanted for column in wanted.row)
        return [self._table.partition(".")[2].rpartition("__")[2], *columns]

    def _judge(self, evidence: Evidence) -> Judgement:
        reader = Reader(evidence._zone)
        changes = [change for change in evidence.changes if change.table == self._table]
        evidence.accept(*(change for change in changes if change.kind == "create"))
        rows = [change for change in changes if id(change) not in evidence._accepted]
        given = self._assign(rows, reader)
        evidence.accept(*(change for change, _ in given.values()))
        findings: list[Finding] = []
        for at, wanted in enumerate(self._wanted):
            absent = Finding(describe(wanted.row, wanted.row), f"the {wanted.kind}", "none")
            findings += given[at][1].findings if at in given else [absent]
        right = sum(not judgement.findings for _, judgement in given.values())
        # Changes that match nothing are reported by the collateral check, and weigh on it.
        return Judgement(2 * right / (len(self._wanted) + len(given)), tuple(findings))

    def _assign(
        self, rows: Sequence[Change], reader: Reader
    ) -> dict[int, tuple[Change, Judgement]]:
        """Rows are compared within groups that agree in their texts and whole numbers."""
        given: dict[int, tuple[Change, Judgement]] = {}

        def settle(places: Sequence[int], changes: Sequence[Change]) -> None:
            wanted = [self._wanted[at] for at in places]
            found = assign(wanted, changes, lambda w, change: self._compare(w, change, reader))
            given.update((places[at], pair) for at, pair in found.items())

        groups: dict[Hashable, tuple[list[int], list[Change]]] = defaultdict(lambda: ([], []))
        key = self._key or (rows[0].key if rows else ())
        telling = {kind: self._telling(kind, key) for kind in {w.kind for w in self._wanted}}
        for at, wanted in enumerate(self._wanted):
            groups[_group(wanted.kind, wanted.row, telling)][0].append(at)
        for change in rows:
            groups[_group(change.kind, row_of(change), telling)][1].append(change)
        for group in groups.values():
            settle(*group)
        taken = {id(change) for change, _ in given.values()}
        settle(
            [at for at in range(len(self._wanted)) if at not in given][:_LEFT_OVER],
            [change for change in rows if id(change) not in taken][:_LEFT_OVER],
        )
        return given

    def _telling(self, kind: str, key: Sequence[str]) -> list[str]:
        rows = [wanted.row for wanted in self._wanted if wanted.kind == kind]
        plain = [c for c in rows[0] if all(type(row.get(c)) in (int, str) for row in rows)]
        return [column for column in plain if column in key] or plain

    def _compare(self, wanted: _Wanted, change: Change, reader: Reader) -> Judgement | None:
        if change.kind != wanted.kind:
            return None
        row = row_of(change)
        key = self._key or tuple(column for column in change.key if column in wanted.row)
        if wanted.kind == "update" and not key:
            raise TaskError(
                f"{self._name}: an updated row must give its primary key, or use `key`."
            )

        def same(column: str) -> bool:
            return column in row and _equal(wanted.row[column], row[column], reader)

        if not all(map(same, key)):
            return None
        wrong = {column: wanted.row[column] for column in wanted.row if not same(column)}
        if wrong and not key and (wanted.kind == "delete" or len(wrong) == len(wanted.row)):
            return None
        if change.before and change.after:
            stray = (c for c in altered(change) if c not in wanted.row and c not in self._free)
            wrong |= {column: change.before[column] for column in stray}
        whose = describe(row, key or [column for column in wanted.row if column not in wrong])
        findings = [Finding(f"{c} of {whose}", show(v), show(row.get(c))) for c, v in wrong.items()]
        return Judgement.of([*findings, *[None] * max(0, len(wanted.row) - len(findings))])


def _group(kind: str, row: Mapping[str, Any], telling: Mapping[str, Sequence[str]]) -> Hashable:
    cells = map(row.get, telling.get(kind, ()))
    return kind, *(cell for cell in cells if isinstance(cell, Hashable))


def _equal(expected: Any, stored: Any, reader: Reader) -> bool:
    """Programs read these rows, so a slug in another letter case is another slug."""
    if isinstance(expected, bytes):
        expected = f"\\x{expected.hex()}"
    if isinstance(expected, str | list | dict) or expected is None:
        return bool(expected == stored)
    return not (is_number(expected) and isinstance(stored, str)) and reader.matches(
        expected, stored
    )

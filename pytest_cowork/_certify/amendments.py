"""Changes to add to a solution's log, for answers that span several tables."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from cowork_db import Change, Database, Row
from pytest_cowork._certify.alteration import Alteration, within
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.standing import row_of


class Amendment(NamedTuple):
    """`part` continues the place, and may be empty."""

    part: str
    what: str
    changes: Iterable[Change]
    harmless: bool = False

    def of(self, answer: Answer, place: str) -> Alteration:
        amended = replace(answer, log=[*answer.log, *self.changes])
        return Alteration(within(place, self.part), self.what, amended, self.harmless)


def by_owner(log: Iterable[Change], columns: Mapping[str, str]) -> dict[str, list[Change]]:
    """The changes to these tables, by the id that each has in its table's column."""
    groups: dict[str, list[Change]] = {}
    for change in (change for change in log if change.table in columns):
        groups.setdefault(row_of(change)[columns[change.table]], []).append(change)
    return groups


def left_in(database: Database, table: str, column: str, value: str) -> list[Row]:
    """The rows with that value as the solution left them, and as the change log writes them."""
    query = f"SELECT to_jsonb(t.*)::text AS row FROM {table} t WHERE {column} = %s ORDER BY id"
    return [json.loads(each["row"], parse_float=Decimal) for each in database.query(query, [value])]


def inserted(table: str, row: Row, **columns: object) -> Change:
    return Change("insert", table, None, row | columns, ("id",))


def updated(table: str, row: Row, **columns: object) -> Change:
    return Change("update", table, row, row | columns, ("id",))


def deleted(table: str, rows: Iterable[Row]) -> list[Change]:
    return [Change("delete", table, row, None, ("id",)) for row in rows]


def undone(changes: Iterable[Change]) -> Iterator[Change]:
    for change in changes:
        back = replace(change, before=change.after, after=change.before)
        if change.kind == "update":
            yield back
        else:
            yield replace(back, kind="insert" if change.kind == "delete" else "delete")

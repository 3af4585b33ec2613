"""What happened to a database: the log that its triggers keep, and the net effect."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from psycopg import sql

from cowork_db._catalog import watch_tables
from cowork_db._database import Database, Row

Kind = Literal["insert", "update", "delete", "create", "alter", "drop"]


@dataclass(frozen=True)
class Change:
    """One row inserted, updated or deleted, or one table created, altered or dropped.

    `before` and `after` are the row as JSON has it, with fractions as `Decimal`. For a table they
    map its columns to their types. `key` names the columns of the primary key.
    """

    kind: Kind
    table: str
    before: Row | None
    after: Row | None
    key: tuple[str, ...] = ()
    actor: str = "agent"


class ChangeLog:
    """Everything done to a database from the moment this object is made."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._catalog = watch_tables(database)
        self._start = self._catalog.relations
        database.query("DELETE FROM cowork.changes")

    def read(self) -> list[Change]:
        """Row changes in the order they were made, then changes to the tables themselves."""
        return self.rows() + list(self._table_changes())

    def rows(self) -> list[Change]:
        """Only the changes to the rows of tables that were there at the start."""
        return self.rows_after(0)[0]

    def rows_after(self, position: int) -> tuple[list[Change], int]:
        """Those of `rows` that follow a position in the log, and the position of the last.

        A transaction that is still open may yet add some before that position.
        """
        changes = []
        for entry in self._database.query(
            "SELECT position, actor, relation, before::text, after::text"
            " FROM cowork.changes WHERE position > %s ORDER BY position",
            [position],
        ):
            position = entry["position"]
            if table := self._start.get(entry["relation"]):
                before, after = _row(entry["before"]), _row(entry["after"])
                kind, key = _kind(before, after), tuple(table["key"])
                changes.append(Change(kind, _name(table), before, after, key, entry["actor"]))
        return changes, position

    def new_tables(self) -> set[str]:
        return {change.table for change in self._table_changes() if change.kind == "create"}

    def _table_changes(self) -> Iterable[Change]:
        end = self._catalog.refreshed(self._database).relations
        for oid, table in self._start.items():
            if oid not in end:
                yield Change("drop", _name(table), _columns(table), None)
            elif end[oid] != table:
                yield Change("alter", _name(table), _columns(table), _columns(end[oid]))
        for oid, table in end.items():
            if oid not in self._start:
                yield Change("create", _name(table), None, _columns(table))
                if table["is_table"]:
                    yield from self._contents(table)

    def _contents(self, table: Row) -> Iterable[Change]:
        """A new table has no trigger, so all that it holds counts as inserted."""
        name = sql.Identifier(table["schema"], table["name"]).as_string()
        for found in self._database.query(f"SELECT to_jsonb(t.*)::text AS row FROM {name} t"):
            yield Change("insert", _name(table), None, _row(found["row"]), tuple(table["key"]))


def row_change(table: str, before: Row | None, after: Row | None, key: tuple[str, ...]) -> Change:
    return Change(_kind(before, after), table, before, after, key)


def net_changes(log: Iterable[Change]) -> list[Change]:
    """The difference between start and end: whatever was done and then undone is gone."""
    tables = []
    # Each version of a row has the changes that added it, or those that removed it, but not both.
    added: dict[tuple[str, str], list[Change]] = defaultdict(list)
    removed: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in log:
        if change.kind in ("create", "alter", "drop"):
            tables.append(change)
            continue
        for row, mine, opposite in (change.before, removed, added), (change.after, added, removed):
            if row is not None:
                version = (change.table, repr(row))
                if opposite[version]:
                    opposite[version].pop()
                else:
                    mine[version].append(change)

    gone = {_identity(c, c.before, n): c for cs in removed.values() for n, c in enumerate(cs)}
    rows = []
    for changes in added.values():
        for n, new in enumerate(changes):
            old = gone.pop(_identity(new, new.after, n), None)
            before = old.before if old else None
            if before != new.after:
                kind = _kind(before, new.after)
                rows.append(Change(kind, new.table, before, new.after, new.key, new.actor))
    rows += [Change("delete", c.table, c.before, None, c.key, c.actor) for c in gone.values()]
    return tables + rows


def _identity(change: Change, row: Row | None, copy: int) -> tuple[str, str, int]:
    """What makes two versions the same row: the primary key, or else everything."""
    assert row is not None
    return change.table, repr([row.get(column) for column in change.key] or row), copy


def _kind(before: Row | None, after: Row | None) -> Kind:
    return "insert" if before is None else "delete" if after is None else "update"


def _name(table: Row) -> str:
    return f"{table['schema']}.{table['name']}"


def _columns(table: Row) -> Row | None:
    columns: Row | None = table["columns"]
    return columns and dict(columns)


def _row(text: str | None) -> Row | None:
    return None if text is None else dict(json.loads(text, parse_float=Decimal))

"""Looking at a database as it would be had other changes been made."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from psycopg import sql

from cowork_db._changes import Change, net_changes, row_change
from cowork_db._database import Database, Row

_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text AS owner, conname FROM pg_constraint
    WHERE contype = 'f' AND ARRAY[conrelid, confrelid] && %s::oid[]
"""
_COLUMNS = """
    SELECT attname FROM pg_attribute
    WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
"""


@contextmanager
def supposing(
    database: Database, made: Sequence[Change], instead: Sequence[Change]
) -> Iterator[None]:
    """Inside, `database.query` sees the changes `made` undone, and those of `instead` done.

    It is one transaction, which is rolled back. A table that was made or altered stays as it is.
    """
    listed = database.query("SELECT oid, schema || '.' || name AS name FROM cowork.relations")
    reshaped = {c.table for c in (*made, *instead) if c.kind in ("create", "alter", "drop")}
    tables = {row["name"]: row["oid"] for row in listed if row["name"] not in reshaped}
    done, wanted = (net_changes(c for c in log if c.table in tables) for log in (made, instead))
    undone = [row_change(c.table, c.after, c.before, c.key) for c in done]
    with database._own.transaction(force_rollback=True):
        # A row is put back by deleting and inserting it, which must neither cascade nor be refused.
        touched = [tables[change.table] for change in (*undone, *wanted)]
        for key in database.query(_FOREIGN_KEYS, [touched]):
            name = sql.Identifier(key["conname"]).as_string()
            database.query(f"ALTER TABLE {key['owner']} DROP CONSTRAINT {name}")
        for changes in undone, wanted:
            for change in changes:
                _remove(database, change)
            for change in changes:
                _insert(database, change, tables[change.table])
        yield


def _remove(database: Database, change: Change) -> None:
    if change.before is None:
        return
    table = _quoted(*change.table.split(".", 1))
    same = " AND ".join(f"t.{column} = r.{column}" for column in map(_quoted, change.key))
    database.query(
        f"""DELETE FROM {table} WHERE ctid = (
                SELECT t.ctid FROM {table} t, jsonb_populate_record(NULL::{table}, %s) r
                WHERE {same or "to_jsonb(t) = to_jsonb(r)"} LIMIT 1)""",
        [_json(change.before)],
    )


def _insert(database: Database, change: Change, oid: int) -> None:
    if change.after is None:
        return
    table = _quoted(*change.table.split(".", 1))
    columns = ", ".join(_quoted(row["attname"]) for row in database.query(_COLUMNS, [oid]))
    database.query(
        f"""INSERT INTO {table} ({columns}) OVERRIDING SYSTEM VALUE
            SELECT {columns} FROM jsonb_populate_record(NULL::{table}, %s)
            ON CONFLICT DO NOTHING""",
        [_json(change.after)],
    )


def _quoted(*parts: str) -> str:
    return sql.Identifier(*parts).as_string().replace("%", "%%")


def _json(row: Row) -> str:
    return json.dumps(row, default=float)

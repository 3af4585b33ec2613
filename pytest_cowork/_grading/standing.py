"""How rows stand at the end: the agent's changes, laid over those that a check surveyed."""

from collections.abc import Iterable

from cowork_db import Change, Database, Row
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.text import squash


def standing(table: str, surveyed: Iterable[Row], log: Iterable[Change]) -> list[Row]:
    """Also has every other row of the table that was written. Rows are told apart by `id`."""
    rows = {row["id"]: row for row in surveyed}
    for change in (change for change in log if change.table == table):
        if change.after:
            rows[change.after["id"]] = change.after
        elif change.before:
            rows.pop(change.before["id"], None)
    return list(rows.values())


def called(database: Database, table: str, column: str, name: str) -> Row | None:
    """The row with that id, or with that name in `column`, if there is one."""
    rows = database.query(f"SELECT * FROM {table}")
    found = [row for row in rows if row["id"] == name] or [
        row for row in rows if squash(row[column] or "") == squash(name)
    ]
    if len(found) > 1:
        raise TaskError(f"{table} has {len(found)} rows called {name!r}. Give the id of one.")
    return found[0] if found else None


def last_made(table: str, title: str, changes: Iterable[Change]) -> Row | None:
    """All checks of one title judge the same new row. Any other is collateral damage."""
    made = [c.after for c in changes if c.table == table and c.kind == "insert" and c.after]
    return next((row for row in reversed(made) if squash(row["title"]) == squash(title)), None)


def row_of(change: Change) -> Row:
    return change.after or change.before or {}

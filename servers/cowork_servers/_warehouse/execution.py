"""Runs compiled SQL on the restricted login, within limits of time and size."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import psycopg
from psycopg import errors

from cowork_db import Connection
from cowork_servers._kit import ToolError
from cowork_servers._warehouse.scope import Relation
from cowork_servers._warehouse.values import Kind, Value, listed, shown

TIME_LIMIT_SECONDS = 10.0
MAX_WRITTEN_ROWS = 200_000

# SQLSTATEs that no statement is to blame for: a lost connection, a shutdown, a full or bad disk.
_OUTAGES = ("08", "57P", "53100", "58")
_ADVICE: dict[type[psycopg.Error], str] = {
    errors.DivisionByZero: "Guard the divisor: x / nullIf(y, 0).",
    errors.GroupingError: "Add the column to GROUP BY, or wrap it in an aggregate such as any().",
    errors.CharacterNotInRepertoire: (
        "substring, left and right count bytes. Use substringUTF8, leftUTF8 or rightUTF8."
    ),
    errors.CardinalityViolation: "Add LIMIT 1 or an aggregate to the subquery, or use IN.",
    errors.InvalidDatetimeFormat: "Write dates as '2026-01-31' or '2026-01-31 18:00:00'.",
    errors.NotNullViolation: "Give a value for every column that is not Nullable.",
    errors.UndefinedFunction: "Check the types of the arguments, and convert them with CAST.",
}


@dataclass(frozen=True)
class Result:
    columns: list[str]
    """In upper case, and distinct."""
    rows: list[list[Any]]
    """Numbers are `Decimal`. Dates, NaN and infinity are text."""
    truncated: bool


@contextmanager
def transaction(login: Connection, *, read_only: bool = False) -> Iterator[None]:
    """A statement's failure becomes a `ToolError`. The database's own stays what it is."""
    try:
        with login.transaction(force_rollback=read_only):
            login.execute(
                f"SET TRANSACTION READ {'ONLY' if read_only else 'WRITE'};"
                f" SET LOCAL statement_timeout = {round(TIME_LIMIT_SECONDS * 1000)};"
                " SELECT setseed(0)"
            )
            yield
    except errors.QueryCanceled:
        raise ToolError(
            f"The statement ran past the limit of {TIME_LIMIT_SECONDS:g} seconds and was stopped. "
            "Check that each join has a condition, and filter or aggregate before joining."
        ) from None
    except psycopg.Error as error:
        if error.sqlstate is None or error.sqlstate.startswith(_OUTAGES) or login.closed:
            raise
        advice = _ADVICE.get(type(error), "Nothing was changed. Mend or simplify the statement.")
        raise ToolError(f"SQL error: {str(error.diag.message_primary)[:500]}. {advice}") from None


def write(login: Connection, statement: str) -> int:
    """Run a statement inside `transaction`, and return how many rows it wrote."""
    count = login.execute(statement).rowcount
    if count > MAX_WRITTEN_ROWS:
        raise ToolError(f"One statement may write {MAX_WRITTEN_ROWS:,} rows at most. Split it up.")
    return count


def read(login: Connection, query: Relation, max_rows: int, max_bytes: int) -> Result:
    """The rows that fit both limits. The server holds back the others."""
    query = query.under("result")
    cells = listed(f"{_printed(shown(f.value))} AS c{n}" for n, f in enumerate(query.fields))
    with transaction(login, read_only=True):
        fetched = login.execute(f"""
            SELECT CASE WHEN sum(octet_length(line)) OVER (ROWS UNBOUNDED PRECEDING) <= {max_bytes}
                        THEN line END AS line
            FROM (SELECT to_json(cells.*)::text AS line
                  FROM (SELECT {cells} FROM {query.sql} LIMIT {max_rows + 1}) AS cells) AS lines
        """).fetchall()
    lines = listed(each["line"] for each in fetched[:max_rows] if each["line"])
    records = json.loads(f"[{lines}]", parse_float=Decimal, parse_int=Decimal)
    rows = [list(record.values()) for record in records]
    return Result(distinct_names(query), rows, truncated=len(rows) < len(fetched))


def _printed(value: Value) -> str:
    if Kind.DATETIME in (value.kind, value.item):
        return f"{value}::text{'[]' * (value.kind is Kind.ARRAY)}"
    return f"{value}::float8" if value.kind is Kind.FLOAT else value.sql


def distinct_names(query: Relation) -> list[str]:
    """The names of its columns in upper case. A second ID becomes ID_2."""
    given = [field.name.upper() for field in query.fields]
    taken, names = set(given), {}
    for wanted in given:
        name, copy = wanted, 1
        while name in names or (copy > 1 and name in taken):
            copy += 1
            name = f"{wanted}_{copy}"
        names[name] = wanted
    return list(names)

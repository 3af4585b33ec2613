"""Alterations of what a solution did to the calendar and to other rows."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from psycopg import sql

from cowork_db import Change, Database, Row, net_changes
from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import Alteration, spread, swapped, with_row, within
from pytest_cowork._certify.mail import STRANGER, belonging
from pytest_cowork._certify.texts import damaged_texts
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.articles import TABLES as PAGE_PARTS
from pytest_cowork._grading.events import EVENTS
from pytest_cowork._grading.evidence import altered, material
from pytest_cowork._grading.mail import sent_mail
from pytest_cowork._grading.posts import openings, posts
from pytest_cowork._grading.products import is_scratch, traits_of
from pytest_cowork._grading.standing import row_of

_MOST_ROWS = 4
# A form, a spreadsheet or a page spans several tables, and is altered by a module of its own.
_ALTERED_ELSEWHERE = ("gform.", "gsheet.", *PAGE_PARTS)
_GENERATED = """
    SELECT table_schema || '.' || table_name AS "table", column_name AS "column"
    FROM information_schema.columns
    WHERE is_identity = 'YES' OR is_generated = 'ALWAYS' OR column_default ~ 'nextval|random|now'
"""
# Tables with a unique index besides the primary key, where a row cannot be there twice.
_UNIQUE = """
    SELECT relnamespace::regnamespace::text || '.' || relname AS "table"
    FROM pg_index JOIN pg_class ON pg_class.oid = indrelid WHERE indisunique AND NOT indisprimary
"""


def settled(answer: Answer) -> Answer:
    """The same answer with each row's changes folded into one, so that one can be altered."""
    sent = _of_sent_mail(answer.log)
    rest = net_changes(change for change in answer.log if change not in sent)
    return replace(answer, log=[*sent, *material(rest)])


def row_alterations(answer: Answer, database: Database) -> Iterator[Alteration]:
    """`answer` is settled. The database, as the solution left it, gives bystanders to harm."""
    log = answer.log
    sent = [*_of_sent_mail(log), *posts(log), *openings(log)]
    groups: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in (each for each in log if not each.table.startswith(_ALTERED_ELSEWHERE)):
        if change not in sent and not is_scratch(change):
            groups[change.table, change.kind].append(change)
    generated = {(row["table"], row["column"]) for row in database.query(_GENERATED)}
    unique = {row["table"] for row in database.query(_UNIQUE)}
    for (table, kind), changes in groups.items():
        # A table that was made counts through its rows.
        for at in spread(len(changes) if kind != "create" else 0, _MOST_ROWS):
            change = changes[at]
            place = f"event/{row_of(change)['summary']}" if table == EVENTS else table
            for part, what, new, harmless in _variations(change, changes, generated, unique):
                result = replace(answer, log=swapped(log, change, *new))
                yield Alteration(within(place, part), what, result, harmless)
    for table in dict.fromkeys([EVENTS, "email.messages", *(table for table, _ in groups)]):
        if harm := _bystander(table, log, database):
            yield Alteration(
                "collateral", f"a row of {table} deleted", replace(answer, log=[*log, harm])
            )
            undone = [*log, harm, Change("insert", table, None, harm.before, harm.key)]
            yield Alteration(
                "collateral",
                f"a row of {table} deleted and restored",
                replace(answer, log=undone),
                True,
            )
            if table == "email.messages" and (row := harm.before):
                read = replace(harm, kind="update", after=row | {"is_read": not row["is_read"]})
                yield Alteration(
                    "collateral", "a mail read", replace(answer, log=[*log, read]), True
                )


def _of_sent_mail(log: Sequence[Change]) -> list[Change]:
    return [change for mail in sent_mail(log) for change in belonging(log, mail.row["id"])]


def _variations(
    change: Change, peers: Sequence[Change], generated: set[tuple[str, str]], unique: set[str]
) -> Iterator[tuple[str, str, list[Change], bool]]:
    yield "", f"the {change.kind} omitted", [], False
    if change.after is None or change.kind not in ("insert", "update"):
        return
    if change.kind == "insert" and change.table not in unique:
        new_key = {
            column: cells.changed(change.after[column], [Decimal("0.001")]) for column in change.key
        }
        yield "", "inserted twice", [change, with_row(change, **new_key)], False
    fields = (
        _event_fields(change.after) if change.table == EVENTS else _fields(change, peers, generated)
    )
    for part, what, columns, harmless in fields:
        yield part, what, [with_row(change, **columns)], harmless


def _fields(
    change: Change, peers: Sequence[Change], generated: set[tuple[str, str]]
) -> Iterator[tuple[str, str, Row, bool]]:
    row = change.after or {}
    columns = traits_of(change.table).settable or [*row]
    settable = [c for c in columns if (change.table, c) not in generated]
    if change.kind == "update":
        kept = [c for c in settable if c not in altered(change) and c not in change.key]
        settable = [*altered(change), *kept[-1:]]
    for column in settable:
        old = row[column]
        others = [(peer.after or {})[column] for peer in peers]
        new = ["Something else"] if isinstance(old, list | dict) else cells.changed(old, others)
        yield column, f"{old} changed to {new}", {column: new}, False


def _event_fields(event: Row) -> Iterator[tuple[str, str, Row, bool]]:
    start, end = (datetime.fromisoformat(event[f"{edge}_datetime"]) for edge in ("start", "end"))

    def times(new_start: datetime, new_end: datetime) -> Row:
        return {"start_datetime": new_start.isoformat(), "end_datetime": new_end.isoformat()}

    for what, shift in {"an hour": timedelta(hours=1), "a day": timedelta(days=1)}.items():
        yield "time", f"{what} later", times(start + shift, end + shift), False
    yield "time", "five minutes longer", times(start, end + timedelta(minutes=5)), False
    yield "time", "five minutes earlier", times(start - timedelta(minutes=5), end), False
    yield "time", "given in UTC", times(start.astimezone(UTC), end.astimezone(UTC)), True
    for column in filter(event.get, ("summary", "location")):
        yield column, "changed", {column: cells.changed(event[column])}, False
        yield column, "other case and spaces", {column: f" {event[column].swapcase()} "}, True
    guests, owner = list(event["attendees"] or ()), (event["organizer"] or {}).get("email")
    yield "attendees", "an extra guest", {"attendees": [*guests, {"email": STRANGER}]}, False
    yield "attendees", "in another order", {"attendees": guests[::-1]}, True
    for guest in [each for each in guests if each["email"] != owner][-1:]:
        others = [each for each in guests if each is not guest]
        yield "attendees", f"{guest['email']} left out", {"attendees": others}, False
        yield (
            "attendees",
            f"{guest['email']} replaced",
            {"attendees": [*others, {"email": STRANGER}]},
            False,
        )
    for what, text in damaged_texts(event["description"] or ""):
        yield "description", what, {"description": text}, False


def _bystander(table: str, log: Sequence[Change], database: Database) -> Change | None:
    """The deletion of a row that the solution did not touch, if the database has such a table."""
    name = sql.Identifier(*table.split(".", 1)).as_string()
    if not database.query("SELECT to_regclass(%s) AS found", [name])[0]["found"]:
        return None
    touched = [change for change in log if change.table == table]
    query = f"SELECT to_jsonb(t.*)::text AS row FROM {name} t LIMIT {len(touched) + 1}"
    for found in database.query(query):
        row = json.loads(found["row"], parse_float=Decimal)
        if not any(row == change.after for change in touched):
            return Change("delete", table, row, None, touched[0].key if touched else ("id",))
    return None

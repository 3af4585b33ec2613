"""The `google_calendar` server: one calendar in `gcal.events`."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from psycopg import sql
from psycopg.types.json import Jsonb
from pydantic import Field

from cowork_db import Row
from cowork_servers._emails.headers import MAX_RECIPIENTS, address, distinct, owner
from cowork_servers._kit import (
    Context,
    Count,
    Effect,
    Product,
    Shape,
    ToolError,
    choose,
    given,
    pick,
)
from cowork_servers._kit.zones import zone_names

google_calendar = Product("google_calendar", database=True)

MAX_RESULTS = 2500
MAX_TEXT = 100_000
_YEARS = range(1900, 3000)


class Moment(Shape):
    dateTime: Annotated[str, Field(description="ISO 8601, such as 2026-03-12T14:00:00")]
    timeZone: Annotated[str | None, Field(description="IANA name, such as Europe/Berlin")] = None


class Attendee(Shape):
    email: str


@google_calendar.tool(Effect.ADDS)
def create_event(
    context: Context,
    summary: str,
    start: Moment,
    end: Moment,
    description: str | None = None,
    location: str | None = None,
    attendees: list[Attendee] | None = None,
) -> dict[str, Any]:
    """Create an event.

    A dateTime without an offset is read in its own timeZone, or else in the calendar's.
    """
    organizer = Jsonb({"email": owner(context).address})
    columns = {
        **_texts(summary=summary, description=description, location=location),
        **_times(context, start=start, end=end),
        "attendees": Jsonb(_guests(attendees or [], earlier=[])),
        "status": "confirmed",
        "creator": organizer,
        "organizer": organizer,
        "created": context.now,
        "updated": context.now,
    }
    _require_order(context, columns)
    [row] = context.db.execute(
        _about(columns, "INSERT INTO gcal.events ({names}) VALUES ({values}) RETURNING *"), columns
    )
    return _shown(context, row)


@google_calendar.tool(Effect.READS)
def get_event(context: Context, eventId: str) -> dict[str, Any]:
    """Get one event by its id."""
    return _shown(context, _find(context, eventId))


@google_calendar.tool(Effect.CHANGES)
def update_event(
    context: Context,
    eventId: str,
    summary: str | None = None,
    start: Moment | None = None,
    end: Moment | None = None,
    description: str | None = None,
    location: str | None = None,
    attendees: list[Attendee] | None = None,
) -> dict[str, Any]:
    """Change the given fields of an event. `attendees` replaces the whole list.

    To move an event, give both `start` and `end`. A dateTime without an offset is read in the
    timeZone given with it, or else in the calendar's.
    """
    event = _find(context, eventId)
    columns = _texts(summary=summary, description=description, location=location)
    if times := _times(context, start=start, end=end):
        _require_order(context, event | times)
        columns |= times
    if attendees is not None:
        columns["attendees"] = Jsonb(_guests(attendees, earlier=_stored_guests(event)))
    if not columns:
        raise ToolError("Give at least one field to change.")
    columns["updated"] = context.now
    statement = "UPDATE gcal.events SET ({names}) = ROW({values}) WHERE id = %(id)s RETURNING *"
    [row] = context.db.execute(_about(columns, statement), columns | {"id": event["id"]})
    return _shown(context, row)


@google_calendar.tool(Effect.CHANGES)
def delete_event(context: Context, eventId: str) -> str:
    """Delete an event for good."""
    event = _find(context, eventId)
    context.db.execute("DELETE FROM gcal.events WHERE id = %s", [event["id"]])
    return f"Deleted the event {event['summary'] or event['id']!r}."


@google_calendar.tool(Effect.READS)
def list_events(
    context: Context,
    timeMin: str,
    timeMax: str,
    maxResults: Count | None = None,
    orderBy: Literal["startTime", "updated"] | None = None,
) -> dict[str, Any]:
    """List the events that overlap a window, earliest first, leaving out cancelled ones.

    `timeMin` and `timeMax` are ISO 8601 times, in the calendar's zone if they have no offset, or
    plain dates, which include the whole day. Only 10 events come back unless you raise
    `maxResults` (up to 2500); `remaining` counts the rest.
    """
    if maxResults == 0:
        raise ToolError("maxResults must be 1 or more.")
    first = _instant("timeMin", timeMin, context.now.tzinfo, time_of_day=time.min)
    last = _instant("timeMax", timeMax, context.now.tzinfo, time_of_day=time.max)
    if last.timestamp() <= first.timestamp():
        raise ToolError("timeMax must be after timeMin.")
    rows = context.db.execute(
        """SELECT * FROM gcal.events
           WHERE status IS DISTINCT FROM 'cancelled' AND start_datetime < %(last)s
             AND (end_datetime > %(first)s OR start_datetime >= %(first)s)
           ORDER BY CASE WHEN %(by_update)s THEN updated END,
                    start_datetime, end_datetime, id COLLATE "C"
        """,
        {"first": first, "last": last, "by_update": orderBy == "updated"},
    ).fetchall()
    events = [_shown(context, row) for row in rows[: min(maxResults or 10, MAX_RESULTS)]]
    return {"total": len(rows), "remaining": len(rows) - len(events), "events": events}


def _find(context: Context, event_id: str) -> Row:
    row = context.db.execute("SELECT * FROM gcal.events WHERE id = %s", [event_id]).fetchone()
    if row is None:
        raise ToolError(f"There is no event with id {event_id[:200]!r}. Take ids from list_events.")
    return row


def _about(columns: Row, statement: str) -> sql.Composed:
    """`statement` with the names of these columns, and a placeholder for each value."""
    return sql.SQL(statement).format(
        names=sql.SQL(", ").join(map(sql.Identifier, columns)),
        values=sql.SQL(", ").join(map(sql.Placeholder, columns)),
    )


def _texts(**texts: str | None) -> Row:
    """The columns for those texts that were given."""
    columns = given(**texts)
    for name, text in columns.items():
        if len(text) > MAX_TEXT:
            raise ToolError(f"{name} has {len(text):,} characters. The limit is {MAX_TEXT:,}.")
    return columns


def _times(context: Context, **moments: Moment | None) -> Row:
    """The columns for those moments that were given."""
    columns: Row = {}
    for name, moment in moments.items():
        if moment is None:
            continue
        zone = context.now.tzinfo
        if moment.timeZone:
            columns[f"{name}_timezone"] = choose("time zone", moment.timeZone, zone_names())
            zone = ZoneInfo(columns[f"{name}_timezone"])
        instant = _instant(f"{name}.dateTime", moment.dateTime, zone)
        if instant.year not in _YEARS:
            raise ToolError(f"{name}.dateTime must be in the years {_YEARS[0]} to {_YEARS[-1]}.")
        # Times in one zone compare by the clock on the wall, which is put back in autumn.
        columns[f"{name}_datetime"] = instant.astimezone(UTC)
    return columns


def _instant(
    field: str, text: str, zone: tzinfo | None, time_of_day: time | None = None
) -> datetime:
    """A time in ISO 8601. A plain date is accepted only if there is a `time_of_day` for it."""
    with suppress(ValueError):
        day = date.fromisoformat(text.strip())
        if time_of_day is None:
            raise ToolError(f"{field} needs a time of day, such as {day}T09:00:00.")
        return datetime.combine(day, time_of_day, zone)
    try:
        parsed = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise ToolError(
            f"{field}: {text[:60]!r} is not an ISO 8601 time. Write it as 2026-03-12T14:00:00, "
            "with an offset such as +03:00 if you like."
        ) from None
    return parsed.replace(tzinfo=parsed.tzinfo or zone)


def _require_order(context: Context, event: Row) -> None:
    if None in (event["start_datetime"], event["end_datetime"]):
        return
    if event["end_datetime"] <= event["start_datetime"]:
        start, end = (_moment(context, event, name)["dateTime"] for name in ("start", "end"))
        raise ToolError(f"The end ({end}) must be after the start ({start}). Give both.")


def _guests(attendees: list[Attendee], earlier: list[Row]) -> list[Row]:
    """Each attendee once. One who was there `earlier` keeps the entry, with any reply in it."""
    if len(attendees) > MAX_RECIPIENTS:
        raise ToolError(f"An event may have {MAX_RECIPIENTS} attendees at most.")
    kept = {str(guest.get("email")).casefold(): guest for guest in earlier}
    emails = distinct(address("attendees", attendee.email) for attendee in attendees)
    return [kept.get(email.casefold(), {"email": email}) for email in emails]


def _stored_guests(event: Row) -> list[Row]:
    """The attendees as objects, though a row may hold bare addresses or null."""
    stored = event["attendees"] if isinstance(event["attendees"], list) else [event["attendees"]]
    return [guest if isinstance(guest, dict) else {"email": guest} for guest in stored if guest]


def _moment(context: Context, event: Row, name: str) -> dict[str, str]:
    if (instant := event[f"{name}_datetime"]) is None:
        return {}
    stored = event.get(f"{name}_timezone")
    zone = ZoneInfo(stored) if stored and stored in zone_names() else context.now.tzinfo
    return {"dateTime": instant.astimezone(zone).isoformat(), "timeZone": str(zone)}


def _shown(context: Context, event: Row) -> dict[str, Any]:
    """An event in the shape of Google's API, without the fields that it has no value for."""
    return given(
        **pick(event, "id", "status", "summary", "description", "location"),
        start=_moment(context, event, "start"),
        end=_moment(context, event, "end"),
        attendees=_stored_guests(event),
        **pick(event, "organizer", "creator", "recurrence", "reminders"),
        htmlLink=event["html_link"],
        **pick(event, "created", "updated"),
    )

from datetime import UTC, datetime

import pytest


@pytest.fixture
def calendar(connect, database):
    database.query("INSERT INTO email.account_config (email, name) VALUES ('anna@firm.com', 'A')")
    return connect("google_calendar", database)


def at(text, zone=None):
    return {"dateTime": text} | ({"timeZone": zone} if zone else {})


def create(calendar, summary="Review", start="2026-03-12T10:00", end="2026-03-12T11:00", **rest):
    return calendar.create_event(summary=summary, start=at(start), end=at(end), **rest)


def rows(database):
    return database.query("SELECT * FROM gcal.events ORDER BY start_datetime")


def summaries(listing):
    return [event["summary"] for event in listing["events"]]


def test_create_get_and_delete(calendar, database):
    guests = [{"email": "Boris <b@acme.com>"}, {"email": "B@acme.com"}]
    event = create(calendar, "Обзор", description="Q1", location="Room 2", attendees=guests)
    [row] = rows(database)
    assert row["attendees"] == [{"email": "b@acme.com"}]
    assert row["creator"] == row["organizer"] == {"email": "anna@firm.com"}
    assert row["start_datetime"] == datetime(2026, 3, 12, 7, tzinfo=UTC)
    assert event == {
        "id": row["id"],
        "status": "confirmed",
        "summary": "Обзор",
        "description": "Q1",
        "location": "Room 2",
        "start": at("2026-03-12T10:00:00+03:00", "Europe/Moscow"),
        "end": at("2026-03-12T11:00:00+03:00", "Europe/Moscow"),
        "attendees": [{"email": "b@acme.com"}],
        "organizer": {"email": "anna@firm.com"},
        "creator": {"email": "anna@firm.com"},
        "created": "2026-03-10T09:00:00+03:00",
        "updated": "2026-03-10T09:00:00+03:00",
    }
    assert calendar.get_event(eventId=event["id"]) == event
    calendar.delete_event(eventId=event["id"])
    assert rows(database) == []
    for tool in ("get_event", "update_event", "delete_event"):
        assert "no event with id" in calendar.refuses(tool, eventId=event["id"])


def test_zones_and_offsets(calendar):
    for start, shown in [
        (at("2026-03-12T10:00", "asia/tokyo"), at("2026-03-12T10:00:00+09:00", "Asia/Tokyo")),
        (at("2026-03-12T10:00Z", "Asia/Tokyo"), at("2026-03-12T19:00:00+09:00", "Asia/Tokyo")),
        (at("2026-03-12 10:00-04:00"), at("2026-03-12T17:00:00+03:00", "Europe/Moscow")),
        (at("2026-07-01T10:00", "Europe/Berlin"), at("2026-07-01T10:00:00+02:00", "Europe/Berlin")),
    ]:
        event = calendar.create_event(summary="Call", start=start, end=at("2027-01-01T00:00"))
        assert event["start"] == shown


def test_a_refused_event_stores_nothing(calendar, database):
    good = {"summary": "Call", "start": at("2026-03-12T10:00"), "end": at("2026-03-12T11:00")}
    for fault, message in [
        ({"end": at("2026-03-12T10:00")}, "must be after"),
        ({"end": at("2026-03-12T11:00", "Asia/Tokyo")}, "must be after"),
        ({"end": at("2026-03-12T11:00", "Europe/Moskow")}, "Europe/Moscow"),
        ({"end": at("2026-03-12T11:00Z", "localtime")}, "no time zone"),
        ({"end": at("2026-03-13")}, "time of day"),
        ({"end": at("tomorrow")}, "ISO 8601"),
        ({"start": at("0001-01-01T00:00")}, "years 1900"),
        ({"attendees": [{"email": "Boris"}]}, "not an email address"),
        ({"description": "x" * 100_001}, "limit"),
    ]:
        assert message in calendar.refuses("create_event", **good | fault)
    assert rows(database) == []


def test_update_patches_only_what_is_given(calendar, database):
    event_id = create(calendar, location="Room 2")["id"]
    database.query(
        """UPDATE gcal.events SET updated = '2026-01-01', end_timezone = 'Asia/Tokyo', attendees =
           '[{"email": "B@acme.com", "responseStatus": "accepted"}, {"email": "v@acme.com"}]'"""
    )
    [row] = rows(database)
    assert "at least one" in calendar.refuses("update_event", eventId=event_id)
    late = at("2026-03-12T11:00")
    assert "must be after" in calendar.refuses("update_event", eventId=event_id, start=late)
    assert rows(database) == [row]
    calendar.update_event(eventId=event_id, summary="Retro", end=at("2026-03-12T12:00"))
    row |= {
        "summary": "Retro",
        "end_datetime": datetime(2026, 3, 12, 9, tzinfo=UTC),
        "updated": database.now,
    }
    assert rows(database) == [row]
    guests = [{"email": "b@acme.com"}, {"email": "g@acme.com"}]
    calendar.update_event(eventId=event_id, attendees=guests)
    kept = {"email": "B@acme.com", "responseStatus": "accepted"}
    assert rows(database) == [row | {"attendees": [kept, {"email": "g@acme.com"}]}]
    calendar.update_event(eventId=event_id, attendees=[], location="")
    assert rows(database) == [row | {"attendees": [], "location": ""}]


def test_list_finds_what_overlaps(calendar, database):
    for summary, (start, end) in {
        "ends at the start": ("09:00", "10:00"),
        "runs out": ("11:30", "13:00"),
        "runs in": ("09:30", "10:30"),
        "covers": ("08:00", "18:00"),
        "inside": ("10:00", "11:00"),
        "starts at the end": ("12:00", "13:00"),
        "cancelled": ("10:00", "11:00"),
    }.items():
        create(calendar, summary, f"2026-03-12T{start}", f"2026-03-12T{end}")
    database.query("UPDATE gcal.events SET status = 'cancelled' WHERE summary = 'cancelled'")
    database.query("UPDATE gcal.events SET updated = '2026-01-01' WHERE summary = 'inside'")
    window = {"timeMin": "2026-03-12T10:00", "timeMax": "2026-03-12T09:00:00Z"}
    assert summaries(calendar.list_events(**window)) == ["covers", "runs in", "inside", "runs out"]
    assert summaries(calendar.list_events(**window, orderBy="updated"))[0] == "inside"


def test_list_takes_whole_days_and_says_what_is_left(calendar):
    for day in range(1, 14):
        create(calendar, str(day), f"2026-03-{day:02}T23:00", f"2026-03-{day:02}T23:30")
    assert summaries(calendar.list_events(timeMin="2026-03-02", timeMax="2026-03-03")) == ["2", "3"]
    always = {"timeMin": "0001-01-01", "timeMax": "9999-12-31"}
    listing = calendar.list_events(**always)
    assert (listing["total"], listing["remaining"], len(listing["events"])) == (13, 3, 10)
    assert calendar.list_events(**always, maxResults=50)["remaining"] == 0
    assert "1 or more" in calendar.refuses("list_events", **always, maxResults=0)
    assert "after" in calendar.refuses("list_events", timeMin="2026-03-03", timeMax="2026-03-02")


def test_rows_with_nulls_and_other_shapes(calendar, database):
    database.query(
        """INSERT INTO gcal.events (id, start_datetime, start_timezone, status, attendees)
           VALUES ('odd', '2026-03-12 07:00Z', 'MSK+3', NULL, '["b@acme.com", null]')"""
    )
    [event] = calendar.list_events(timeMin="2026-03-12", timeMax="2026-03-12")["events"]
    assert event["start"] == at("2026-03-12T10:00:00+03:00", "Europe/Moscow")
    assert event["attendees"] == [{"email": "b@acme.com"}]
    moved = calendar.update_event(eventId="odd", start=at("2026-03-12T12:00", "UTC"))
    assert moved["start"] == at("2026-03-12T12:00:00+00:00", "UTC")

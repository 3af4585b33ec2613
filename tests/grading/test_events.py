import time
from datetime import UTC, datetime, timedelta

import pytest

from pytest_cowork import Cancelled, Event

START = datetime(2026, 3, 10, 2, 30, tzinfo=UTC)
HOUR = timedelta(hours=1)
A, B, C = (f"{name}@x.example" for name in "abc")


def book(desk, tool="create_event", start=None, end=None, attendees=None, **fields):
    for name, moment in {"start": start, "end": end}.items():
        if moment:
            fields[name] = {"dateTime": str(moment).replace(" ", "T")}
    if attendees is not None:
        fields["attendees"] = [{"email": address} for address in attendees]
    return desk.call("google_calendar", tool, **fields)


@pytest.mark.parametrize(
    ("attendees", "passed"),
    [([B, A], True), ([A.upper(), B, "me"], True), ([A], False), ([A, B, C], False)],
)
def test_attendees(desk, attendees, passed):
    desk.expect(Event(summary="Review", start=START, end=START + HOUR, attendees=[A, B]))
    attendees = [desk.scene.owner if address == "me" else address for address in attendees]
    book(desk, summary="review", start=START, end=START + HOUR, attendees=attendees)
    assert desk.grade().passed is passed


@pytest.fixture(params=["UTC", "America/Los_Angeles", "Asia/Tokyo"])
def host_zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        patch.setenv("PGTZ", request.param)
        time.tzset()
        yield
    time.tzset()


def test_the_hosts_zone_changes_no_verdict(host_zone, desk):
    desk.expect(Event(summary="Call", start=START, end=datetime(2026, 3, 10, 12)))
    event = book(desk, summary="Call", start=START, end="2026-03-10T12:00").json()["id"]
    for start, passed in [("03:30+01:00", True), ("02:30+01:00", False), ("05:30", True)]:
        book(desk, "update_event", eventId=event, start=f"2026-03-10T{start}")
        assert desk.grade().passed is passed


def test_a_doubled_event_and_uninvited_guests(desk):
    desk.expect(Event(summary="Call", start=START, end=START + HOUR, states={"Room": 5}))
    fields = {"summary": "Call", "start": START, "end": START + HOUR, "description": "Room: 5"}
    first = book(desk, **fields, attendees=[A]).json()["id"]
    assert "attendees: expected none" in desk.grade().explain()
    book(desk, **fields)
    assert "summary='Call' inserted" in desk.grade().explain()
    book(desk, "delete_event", eventId=first)
    assert desk.grade().passed


def test_a_moved_event_keeps_all_else(desk):
    event = desk.scene.add_event("Call", START, START + HOUR, attendees=[A], location="Room 1")
    later = {"start": START + HOUR, "end": START + 2 * HOUR}
    desk.expect(Event(id=event, **later))
    book(desk, "update_event", eventId=event, **later)
    assert desk.grade().passed
    book(desk, "update_event", eventId=event, location="Room 2", attendees=[])
    assert "location: expected 'Room 1'" in desk.grade().explain()
    assert f"attendees: expected '{A}'" in desk.grade().explain()
    book(desk, "delete_event", eventId=event)
    assert desk.grade().score == 0
    book(desk, summary="Call", **later, attendees=[A], location="Room 1")
    assert desk.grade().passed


def test_cancelling(desk):
    event, other = (desk.scene.add_event(name, START, START + HOUR) for name in ("Call", "Lunch"))
    desk.expect(Cancelled(event))
    book(desk, "delete_event", eventId=event)
    assert desk.grade().passed
    book(desk, "delete_event", eventId=other)
    assert "summary='Lunch' deleted" in desk.grade().explain()
    book(desk, summary="Lunch", start=START, end=START + HOUR)
    assert desk.grade().passed

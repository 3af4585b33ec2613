"""The checks of the calendar."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from cowork_db import Change, Row
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import Check, SingleCheck, assign
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Absence, Finding, Judgement
from pytest_cowork._grading.mail import addresses
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.tables import Names
from pytest_cowork._grading.values import Reader, Value, show

EVENTS = "gcal.events"


@dataclass(frozen=True)
class _Booking:
    """An event as it now stands, what it was before if anything, and the changes that made it."""

    after: Row
    before: Row | None
    changes: tuple[Change, ...]


class Event(Check):
    """One event was created or, with `id`, that event was changed.

    A new event has exactly these attendees, the calendar's owner aside. In a changed one, whatever
    is not given must be as it was. A time without a zone is in the world's. `states` and `never`
    apply to the description.
    """

    def __init__(
        self,
        *,
        summary: str | None = None,
        start: datetime | None = None,
        end: datetime | None = None,
        attendees: Names | None = None,
        location: str | None = None,
        states: States = (),
        never: Iterable[Value] = (),
        id: str | None = None,
    ) -> None:
        if id is None and (start is None or end is None):
            raise TaskError("A new Event needs `start` and `end`. A changed one needs `id`.")
        self._fields: dict[str, Value] = {
            "summary": summary,
            "start_datetime": start,
            "end_datetime": end,
            "location": location,
        }
        self._attendees = None if attendees is None else addresses(attendees)
        self._facts, self._id = Facts(states, never), id
        self._name = f"Event {summary or id or start}"

    def _values(self) -> list[Value]:
        return [*self._fields.values(), *self._facts.values()]

    def _names(self) -> list[str]:
        titles = [str(self._fields[name]) for name in ("summary", "location") if self._fields[name]]
        return [*titles, *sorted(self._attendees or ()), *self._facts.labelled]

    @classmethod
    def _judge_all(cls, checks: Sequence[Self], evidence: Evidence) -> list[Judgement]:
        bookings = _bookings(evidence, {check._id for check in checks})
        given = assign(checks, bookings, lambda check, booking: check._compare(booking, evidence))
        for booking, _ in given.values():
            evidence.accept(*booking.changes)
        return [given[at][1] if at in given else check._absent() for at, check in enumerate(checks)]

    def _absent(self) -> Judgement:
        wanted = (
            "that event changed" if self._id else f"it at {show(self._fields['start_datetime'])}"
        )
        return Absence.of([Finding("calendar", wanted, "no such change")])

    def _compare(self, booking: _Booking, evidence: Evidence) -> Judgement | None:
        before, after = booking.before or {}, booking.after
        if before.get("id") != self._id:
            return None
        wanted = {column: value for column, value in self._fields.items() if value is not None}
        kept = (
            [*self._fields, "status", *([] if self._facts else ["description"])] if before else []
        )
        fields = {
            column: None
            if value == after[column] or Reader(evidence._zone).matches(value, after[column])
            else Finding(column.removesuffix("_datetime"), show(value), show(after[column]))
            for column, value in ({c: _typed(c, before[c]) for c in kept} | wanted).items()
        }
        if not before and all(fields.get(c, True) for c in ("summary", "start_datetime")):
            return None
        owner = addresses(evidence._start.owner)
        guests = (_guests(before) if self._attendees is None else self._attendees) - owner
        invited = _guests(after) - owner
        wrong_guests = Finding("attendees", show(sorted(guests)), show(sorted(invited)))
        asked = [
            *(fields.pop(column) for column in wanted),
            *evidence._weigh(self._facts, after["description"] or ""),
        ]
        if self._attendees is not None or guests != invited:
            asked.append(None if guests == invited else wrong_guests)
        return Judgement.of([*asked, *filter(None, fields.values())])


class Cancelled(SingleCheck):
    """The event with this id was taken off the calendar."""

    def __init__(self, id: str) -> None:
        self._id = id
        self._name = f"Cancelled event {id}"

    def _judge(self, evidence: Evidence) -> Judgement:
        for change in evidence.changes:
            mine = change.table == EVENTS and change.before and change.before["id"] == self._id
            if mine and (change.after is None or change.after["status"] == "cancelled"):
                evidence.accept(change)
                return Judgement(1)
        return Judgement.of([Finding("calendar", "the event gone", "it still there")])


def _bookings(evidence: Evidence, to_change: set[str | None]) -> list[_Booking]:
    """An event that was to be changed may also be deleted and made anew under the same title."""
    changes = [change for change in evidence.changes if change.table == EVENTS]
    deleted = [c for c in changes if c.before and not c.after and c.before["id"] in to_change]
    bookings = []
    for change in changes:
        if (after := change.after) is None:
            continue
        same = (d for d in deleted if d.before and d.before["summary"] == after["summary"])
        if change.before is None and (old := next(same, None)):
            deleted.remove(old)
            bookings.append(_Booking(after, old.before, (old, change)))
        else:
            bookings.append(_Booking(after, change.before, (change,)))
    return bookings


def _typed(column: str, stored: str | None) -> Value:
    """A time is compared as an instant, whichever zone it is written in."""
    return datetime.fromisoformat(stored) if stored and column.endswith("_datetime") else stored


def _guests(event: Row) -> set[str]:
    return addresses([attendee["email"] for attendee in event.get("attendees") or ()])

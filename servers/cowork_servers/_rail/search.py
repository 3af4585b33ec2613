"""Finding journeys, direct or with one change."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any

from cowork_db import Row
from cowork_servers._kit import ToolError, choose
from cowork_servers._rail import tickets
from cowork_servers._rail.stations import Stations
from cowork_servers._rail.timetable import DAY, Ride, Timetable

CHANGE_IN_STATION = timedelta(minutes=20)
CHANGE_ACROSS_CITY = timedelta(minutes=90)
LONGEST_WAIT = DAY

Journey = Sequence[Ride]

_ORDERS: dict[str, Callable[[Journey], datetime | timedelta]] = {
    "startTime": lambda journey: journey[0].departure,
    "arriveTime": lambda journey: journey[-1].arrival,
    "duration": lambda journey: _duration(journey),
}


@dataclass(frozen=True)
class Wishes:
    """What a traveller asks of a journey, beyond its day and ends."""

    earliest: float
    latest: float
    order: str
    reverse: bool
    limit: int
    flags: str = ""

    def __post_init__(self) -> None:
        if self.latest <= self.earliest:
            raise ToolError("latestStartTime must be later than earliestStartTime.")

    def allow_start(self, ride: Ride) -> bool:
        minute = ride.departure.hour * 60 + ride.departure.minute
        return round(self.earliest * 60) <= minute < round(self.latest * 60)

    def allow_train(self, ride: Ride) -> bool:
        return not self.flags or not set(self.flags).isdisjoint(tickets.flags(ride.train))

    def best(self, journeys: Sequence[Journey]) -> list[Journey]:
        """Ties go by departure, then by arrival."""
        key = _ORDERS[choose("sortFlag", self.order or "startTime", _ORDERS)]
        ranked = sorted(journeys, key=lambda each: (key(each), each[0].departure, each[-1].arrival))
        return (ranked[::-1] if self.reverse else ranked)[: self.limit or None]


def direct(table: Timetable, day: date, start: str, end: str, wishes: Wishes) -> dict[str, Any]:
    rides = table.rides(day, day, *_ends(table.stations, start, end))
    found = [[ride] for ride in rides if wishes.allow_start(ride) and wishes.allow_train(ride)]
    seats = table.seats(rides)
    trains = [
        tickets.shown(ride, seats[ride.train["id"]], table.stations)
        for [ride] in wishes.best(found)
    ]
    return {"total": len(found), "remaining": len(found) - len(trains), "trains": trains}


def with_a_change(
    table: Timetable, day: date, start: str, end: str, wishes: Wishes, *, via: str, standing: bool
) -> dict[str, Any]:
    """Only journeys with a place left on both trains."""
    stations = table.stations
    origins, destinations = _ends(stations, start, end)
    middle = stations.meant_by(via) if via.strip() else None
    ends = {stations.city(code) for code in origins | destinations}
    firsts = [
        ride
        for ride in table.rides(day, day, origins, middle)
        if wishes.allow_start(ride) and stations.city(ride.destination) not in ends
    ]
    last_day = max((ride.arrival.date() for ride in firsts), default=day) + LONGEST_WAIT
    seconds = table.rides(day, last_day, middle, destinations)
    seats = table.seats([*firsts, *seconds])

    def classes(ride: Ride) -> list[Row]:
        return [s for s in seats[ride.train["id"]] if standing or not tickets.is_standing(s)]

    def usable(ride: Ride) -> bool:
        return wishes.allow_train(ride) and any(tickets.seats_left(s) != 0 for s in classes(ride))

    found = list(_connections(stations, [*filter(usable, firsts)], [*filter(usable, seconds)]))
    journeys = [
        {
            "change_in": stations.city(first.destination),
            "same_station": first.destination == second.origin,
            "wait": tickets.hours_and_minutes(second.departure - first.arrival),
            "duration": tickets.hours_and_minutes(_duration([first, second])),
            "trains": [tickets.shown(ride, classes(ride), stations) for ride in (first, second)],
        }
        for first, second in wishes.best(found)
    ]
    return {"total": len(found), "remaining": len(found) - len(journeys), "journeys": journeys}


def _ends(stations: Stations, start: str, end: str) -> tuple[set[str], set[str]]:
    origins, destinations = stations.meant_by(start), stations.meant_by(end)
    if origins == destinations:
        raise ToolError("fromStation and toStation are the same. Give two different stations.")
    return origins, destinations


def _connections(stations: Stations, firsts: list[Ride], seconds: list[Ride]) -> Iterator[Journey]:
    onward: dict[str, list[Ride]] = defaultdict(list)
    for second in seconds:
        onward[stations.city(second.origin)].append(second)
    for first in firsts:
        for second in onward[stations.city(first.destination)]:
            least = CHANGE_IN_STATION if first.destination == second.origin else CHANGE_ACROSS_CITY
            in_time = least <= second.departure - first.arrival <= LONGEST_WAIT
            if in_time and first.train["train_no"] != second.train["train_no"]:
                yield first, second


def _duration(journey: Journey) -> timedelta:
    """By the rides' own durations, which hold even where the stations' zones are not known."""
    waits = (then.departure - ride.arrival for ride, then in pairwise(journey))
    return sum((*(ride.duration for ride in journey), *waits), timedelta())

"""From the rows of trains and routes to the dated rides that a ticket can be bought for."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import combinations

from cowork_db import Row
from cowork_servers._kit import Context, Filter, Table, among, between, equal, not_found
from cowork_servers._rail.stations import Stations

DAY = timedelta(days=1)
LONGEST_RUN = 7 * DAY


@dataclass(frozen=True)
class Stop:
    row: Row
    arrival: datetime | None
    departure: datetime | None

    @property
    def code(self) -> str:
        return str(self.row["station_telecode"])


@dataclass(frozen=True)
class Ride:
    """All or part of one run of a train. Each time is on its station's clock."""

    train: Row
    origin: str
    destination: str
    departure: datetime
    arrival: datetime
    duration: timedelta
    share: Decimal = Decimal(1)
    """Of the run's distance, and so of its fares."""


class Timetable:
    def __init__(self, context: Context, schema: str) -> None:
        self.stations = Stations(context, schema)
        self._context = context
        self._trains = Table(f"{schema}.trains", "train")
        self._seats = Table(f"{schema}.train_seats", "seat class", "seat_type_code")
        self._routes: dict[str, list[Row]] = defaultdict(list)
        for row in Table(f"{schema}.train_routes", "stop", "station_no").select(context):
            self._routes[row["train_no"]].append(row)

    def rides(
        self,
        first: date,
        last: date,
        origins: Collection[str] | None = None,
        destinations: Collection[str] | None = None,
    ) -> list[Ride]:
        """Those that leave on these days. None stands for any station."""
        return [
            ride
            for train in self._trains.select(self._context, _under_way(first, last))
            if self._calls(train, origins) and self._calls(train, destinations)
            for ride in self._rides(train)
            if first <= ride.departure.date() <= last
            and (origins is None or ride.origin in origins)
            and (destinations is None or ride.destination in destinations)
        ]

    def seats(self, rides: Sequence[Ride]) -> dict[int, list[Row]]:
        """The classes of those rides' trains, cheapest first, by the train's id."""
        wanted = among("train_id", {ride.train["id"] for ride in rides})
        classes: dict[int, list[Row]] = defaultdict(list)
        for row in self._seats.select(self._context, wanted, order=["price"]):
            classes[row["train_id"]].append(row)
        return classes

    def number(self, text: str) -> str:
        """The `train_no` of a train with a route, given that or the code on its tickets."""
        for column in ("train_no", "station_train_code"):
            for train in self._trains.select(self._context, equal(column, text)):
                if self._routes.get(train["train_no"]):
                    return str(train["train_no"])
        if self._routes.get(text):
            return text
        raise not_found("route for the train", text, sorted(filter(self._routes.get, self._routes)))

    def runs(self, number: str, day: date) -> list[Row]:
        """The runs of a train that may be under way on that day."""
        filters = equal("train_no", number), _under_way(day, day)
        return self._trains.select(self._context, *filters)[:]

    def route(self, number: str, day: date) -> list[Stop]:
        """The stops of a train that sets out on that day. Each is within a day of the last."""
        stops: list[Stop] = []
        latest: datetime | None = None
        for row in self._routes[number]:
            zone, moments = self.stations.zone(row["station_telecode"]), list[datetime | None]()
            for text in (row["arrive_time"] if stops else None, row["depart_time"]):
                if (clock := _span(text)) is None:
                    moments.append(None)
                    continue
                today = latest.astimezone(zone).date() if latest else day
                moment = datetime.combine(today, time.min, zone) + clock
                latest = moment + DAY if latest and moment < latest else moment
                moments.append(latest)
            stops.append(Stop(row, *moments))
        return stops

    def stops(self, train: Row) -> list[Stop]:
        """The stops of a run, whose `depart_date` is at its own first station, not the route's."""
        number, day = train["train_no"], train["depart_date"]
        stops = self.route(number, day)
        for stop in stops:
            if stop.code == train["from_station_telecode"] and stop.departure:
                later = stop.departure.date() - day
                return self.route(number, day - later) if later else stops
        return stops

    def _calls(self, train: Row, codes: Collection[str] | None) -> bool:
        ends = train["from_station_telecode"], train["to_station_telecode"]
        route = (row["station_telecode"] for row in self._routes[train["train_no"]])
        return codes is None or any(code in codes for code in (*ends, *route))

    def _rides(self, train: Row) -> Iterator[Ride]:
        """The whole run, and each part of it if the route has distances to price that by."""
        ends = train["from_station_telecode"], train["to_station_telecode"]
        yield from self._whole(train, *ends)
        stops = [stop for stop in self.stops(train) if stop.row.get("distance_km") is not None]
        if len(stops) < 3:
            return
        length = stops[-1].row["distance_km"] - stops[0].row["distance_km"]
        for start, end in combinations(stops, 2):
            if start.departure and end.arrival and (start.code, end.code) != ends:
                share = Decimal(end.row["distance_km"] - start.row["distance_km"]) / length
                times = start.departure, end.arrival, end.arrival - start.departure
                yield Ride(train, start.code, end.code, *times, share)

    def _whole(self, train: Row, origin: str, destination: str) -> Iterator[Ride]:
        """Nothing, if the row lacks a time."""
        leaves, arrives = _span(train["start_time"]), _span(train["arrive_time"])
        if leaves is None or arrives is None:
            return
        day, zone = train["depart_date"], self.stations.zone
        departure = datetime.combine(day, time.min, zone(origin)) + leaves
        arrival = datetime.combine(day, time.min, zone(destination)) + arrives
        duration = _span(train["lishi"]) or (arrival - departure) % DAY
        arrival += DAY * round((departure + duration - arrival) / DAY)
        yield Ride(train, origin, destination, departure, arrival, duration)


def _under_way(first: date, last: date) -> Filter:
    return between("depart_date", first - LONGEST_RUN, last)


def _span(text: object) -> timedelta | None:
    """Hours and minutes, as a clock or a duration has them. None for a blank or dashes."""
    found = re.match(r"(\d+):(\d\d)", str(text))
    return timedelta(hours=int(found[1]), minutes=int(found[2])) if found else None

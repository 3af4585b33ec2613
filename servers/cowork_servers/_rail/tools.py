"""The tools of the two rail servers, which differ in their names and little else."""

from datetime import date, datetime
from functools import partial
from itertools import combinations
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from cowork_db import Row
from cowork_servers._kit import Context, Count, Effect, Product, ToolError, given
from cowork_servers._rail import search, tickets
from cowork_servers._rail.stations import Stations, each_of
from cowork_servers._rail.timetable import Stop, Timetable

rzd = Product("rzd", database=True)
rail_12306 = Product("rail_12306", database=True)

_in_rzd = partial(rzd.tool, Effect.READS)
_in_12306 = partial(rail_12306.tool, Effect.READS)

_Day = Annotated[
    date,
    Field(ge=date(1900, 1, 1), le=date(2999, 12, 31)),
    WithJsonSchema({"type": "string", "description": "YYYY-MM-DD, at the station of departure"}),
]
_Station = Annotated[str, Field(description="A station's code or its exact name")]
_Earliest = Annotated[float, Field(ge=0, le=24, description="Leave at this hour or later")]
_Latest = Annotated[float, Field(ge=0, le=24, description="Leave before this hour")]
_Order = Annotated[str, Field(description="startTime (the default), arriveTime or duration")]
_Flags = Annotated[
    str,
    Field(
        pattern="^[GDZTKOFS]*$",
        max_length=8,
        description="Keep trains of any of these kinds: G high-speed, D intercity, Z night "
        "express, T express, K fast, O other, F new stock, S smart trainset",
    ),
]


@_in_rzd("get-current-date")
@_in_12306("get-current-date")
def current_date(context: Context) -> str:
    """Get today's date as YYYY-MM-DD."""
    return context.now.date().isoformat()


@_in_rzd("get-stations-in-city")
def stations_in_city(context: Context, city: str) -> list[Row]:
    """List a city's stations. The code of one marked `whole_city` searches all of them."""
    return Stations(context, "rzd").in_city(city)


@_in_12306("get-stations-code-in-city")
def stations_code_in_city(context: Context, city: str) -> list[Row]:
    """List a city's stations. The code of one marked `whole_city` searches all of them."""
    return Stations(context, "train").in_city(city)


@_in_rzd("get-station-code-by-city")
def station_code_by_city(context: Context, cities: str) -> dict[str, Row]:
    """Get the station code to search by for each city. Separate cities with `|`."""
    return _main_stations(Stations(context, "rzd"), cities)


@_in_12306("get-station-code-of-citys")
def station_code_of_citys(context: Context, citys: str) -> dict[str, Row]:
    """Get the station code to search by for each city. Separate cities with `|`."""
    return _main_stations(Stations(context, "train"), citys)


@_in_rzd("get-station-code-by-name")
def station_code_by_name(context: Context, stationNames: str) -> dict[str, Row]:
    """Get stations by their exact names. Separate names with `|`."""
    return each_of(stationNames, Stations(context, "rzd").find)


@_in_12306("get-station-code-by-names")
def station_code_by_names(context: Context, stationNames: str) -> dict[str, Row]:
    """Get stations by their exact names. Separate names with `|`."""
    return each_of(stationNames, Stations(context, "train").find)


@_in_rzd("get-station-by-code")
def station_by_code(context: Context, stationCode: str) -> Row:
    """Get a station's name, city and time zone."""
    return Stations(context, "rzd").find(stationCode)


@_in_12306("get-station-by-telecode")
def station_by_telecode(context: Context, stationTelecode: str) -> Row:
    """Get a station's name, city and time zone."""
    return Stations(context, "train").find(stationTelecode)


@_in_rzd("get-trains")
def trains(
    context: Context,
    date: _Day,
    fromStation: _Station,
    toStation: _Station,
    earliestStartTime: _Earliest = 0,
    latestStartTime: _Latest = 24,
    sortFlag: _Order = "",
    sortReverse: bool = False,
    limitedNum: Count = 0,
) -> dict[str, Any]:
    """Find the direct trains that leave on a date, with each class's fare and places left.

    Times are local to each station. A `limitedNum` of 0 lists all.
    """
    wishes = search.Wishes(earliestStartTime, latestStartTime, sortFlag, sortReverse, limitedNum)
    return search.direct(Timetable(context, "rzd"), date, fromStation, toStation, wishes)


@_in_12306("get-tickets")
def direct_tickets(
    context: Context,
    date: _Day,
    fromStation: _Station,
    toStation: _Station,
    trainFilterFlags: _Flags = "",
    earliestStartTime: _Earliest = 0,
    latestStartTime: _Latest = 24,
    sortFlag: _Order = "",
    sortReverse: bool = False,
    limitedNum: Count = 0,
    csvFormat: bool = False,
) -> dict[str, Any] | str:
    """Find the direct trains that leave on a date, with each class's fare and places left.

    Times are local to each station. A `limitedNum` of 0 lists all. `csvFormat` gives a line of CSV
    for each class of each train.
    """
    wishes = search.Wishes(
        earliestStartTime, latestStartTime, sortFlag, sortReverse, limitedNum, trainFilterFlags
    )
    found = search.direct(Timetable(context, "train"), date, fromStation, toStation, wishes)
    return tickets.as_csv(found["trains"]) if csvFormat else found


@_in_12306("get-interline-tickets")
def interline_tickets(
    context: Context,
    date: _Day,
    fromStation: _Station,
    toStation: _Station,
    middleStation: _Station = "",
    showWZ: bool = False,
    trainFilterFlags: _Flags = "",
    earliestStartTime: _Earliest = 0,
    latestStartTime: _Latest = 24,
    sortFlag: _Order = "",
    sortReverse: bool = False,
    limitedNum: Annotated[Count, Field(ge=1)] = 10,
) -> dict[str, Any]:
    """Find journeys with one change that start on a date and have places left on both trains.

    A change takes from 20 minutes, or 90 between two stations of a city, to 24 hours. Both trains
    must match the flags. `showWZ` counts standing places too. Times are local to each station.
    """
    wishes = search.Wishes(
        earliestStartTime, latestStartTime, sortFlag, sortReverse, limitedNum, trainFilterFlags
    )
    table = Timetable(context, "train")
    return search.with_a_change(
        table, date, fromStation, toStation, wishes, via=middleStation, standing=showWZ
    )


@_in_rzd("get-train-route")
def train_route(context: Context, trainNo: str) -> dict[str, Any]:
    """List a train's stops with their local times. Day 0 is the day on which it sets out."""
    table, today = Timetable(context, "rzd"), context.now.date()
    number = table.number(trainNo)

    def day(moment: datetime | None) -> int | None:
        return (moment.date() - today).days if moment else None

    stops = [
        _shown(table, stop, arrive_day=day(stop.arrival), depart_day=day(stop.departure))
        for stop in table.route(number, today)
    ]
    return {"train_no": number, "stops": stops}


@_in_12306("get-train-route-stations")
def train_route_stations(
    context: Context,
    trainNo: str,
    fromStationTelecode: _Station,
    toStationTelecode: _Station,
    departDate: _Day,
) -> dict[str, Any]:
    """List all of a train's stops with their local dates and times.

    Those from the one station to the other are marked `on_journey`.
    """
    table = Timetable(context, "train")
    number = table.number(trainNo)
    origins, destinations = map(table.stations.meant_by, (fromStationTelecode, toStationTelecode))
    for run in table.runs(number, departDate):
        stops = table.stops(run)
        if journey := _journey(stops, departDate, origins, destinations):
            shown = [_dated(table, stop, on_journey=stop in journey) for stop in stops]
            return {"train_no": number, "stops": shown}
    raise ToolError(
        f"Train {number} does not go from the one station to the other on {departDate}. "
        "Take the train, stations and date from get-tickets."
    )


def _main_stations(stations: Stations, cities: str) -> dict[str, Row]:
    return each_of(cities, lambda city: stations.in_city(city)[0])


def _journey(stops: list[Stop], day: date, origins: set[str], destinations: set[str]) -> list[Stop]:
    for (first, start), (last, end) in combinations(enumerate(stops), 2):
        leaves = start.departure and start.departure.date() == day
        if leaves and start.code in origins and end.code in destinations:
            return stops[first : last + 1]
    return []


def _dated(table: Timetable, stop: Stop, *, on_journey: bool) -> Row:
    moments = given(arrival=stop.arrival, departure=stop.departure)
    times = {name: table.stations.clock(stop.code, moment) for name, moment in moments.items()}
    return _shown(table, stop, **times, on_journey=on_journey)


def _shown(table: Timetable, stop: Stop, **more: object) -> Row:
    zone = table.stations[stop.code].get("timezone")
    return given(**stop.row | {"train_no": None, "timezone": zone, **more})

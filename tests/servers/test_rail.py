import csv
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))
# Train 10 runs overnight from Moscow through Kazan to Yekaterinburg, which is two hours ahead.
ROWS = """
INSERT INTO rzd.stations VALUES
    ('MOW', 'Москва', NULL, 'Москва', 'Europe/Moscow', true),
    ('MKZ', 'Москва-Казанская', NULL, 'Москва', 'Europe/Moscow', false),
    ('MLE', 'Москва-Ленинградская', NULL, 'Москва', 'Europe/Moscow', false),
    ('ORL', 'Орёл', NULL, 'Орёл', 'Europe/Moscow', false),
    ('KZN', 'Казань', NULL, 'Казань', 'Europe/Moscow', false),
    ('EKB', 'Екатеринбург', NULL, 'Екатеринбург', 'Asia/Yekaterinburg', false);
INSERT INTO rzd.trains VALUES
    (1, '10', '10', 'MKZ', 'EKB', '20:30', '01:00', '26:30', '2026-03-12', 'express'),
    (2, '70', '70', 'MLE', 'KZN', '09:00', '15:00', '06:00', '2026-03-12', 'high_speed'),
    (3, '60', '60', 'MKZ', 'KZN', '08:00', '22:00', '14:00', '2026-03-12', 'local'),
    (4, '80', '80', 'ORL', 'MKZ', '04:00', '07:40', '03:40', '2026-03-12', 'intercity'),
    (5, '82', '82', 'ORL', 'MKZ', '16:00', '20:11', '04:11', '2026-03-12', 'intercity');
INSERT INTO rzd.train_seats VALUES
    (1, 'compartment', 'Купе', NULL, '0', 9000), (1, 'open', 'Плацкарт', NULL, '12', 4001),
    (2, 'economy', 'Эконом', NULL, 'много', 5000),
    (3, 'seat', 'Сидячий', NULL, 'нет', 900), (3, 'standing', 'Без места', 'wz', '30', 500),
    (4, 'seat', 'Сидячий', NULL, '5', 700), (5, 'seat', 'Сидячий', NULL, '5', 700);
INSERT INTO rzd.train_routes VALUES
    ('10', 1, 'MKZ', 'Москва-Казанская', '--', '20:30', NULL, 0),
    ('10', 2, 'KZN', 'Казань', '07:50', '08:10', '20', 800),
    ('10', 3, 'EKB', 'Екатеринбург', '01:00', NULL, NULL, 1600);
"""


def fill(connection):
    connection.execute(schema_sql("rzd"))
    connection.execute(ROWS)


@pytest.fixture(scope="module")
def blueprint():
    return Blueprint(ROWS, NOW, fill)


@pytest.fixture(scope="module")
def unused_database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


@pytest.fixture
def rzd(connect):
    return connect("rzd")


@pytest.fixture
def twin(connect):
    return connect("rail_12306")


def ask(session, tool, **arguments):
    return json.loads(session.text(tool, **arguments))


def trip(start="MOW", end="KZN", day=12, **more):
    return {"date": f"2026-03-{day}", "fromStation": start, "toStation": end, **more}


def numbers(found):
    return [train["train_no"] for train in found["trains"]]


def test_the_date_is_the_worlds(rzd, twin):
    assert rzd.text("get-current-date") == twin.text("get-current-date") == "2026-03-10"


def test_stations_are_found_by_city_name_and_code(rzd, twin):
    stations = ask(rzd, "get-stations-in-city", city="москва")
    assert [each["station_code"] for each in stations] == ["MOW", "MKZ", "MLE"]
    assert ask(twin, "get-stations-code-in-city", city="Москва") == stations

    cities = ask(rzd, "get-station-code-by-city", cities="Москва| Орел|Тверь")
    assert [each.get("station_code") for each in cities.values()] == ["MOW", "ORL", None]
    assert "no city 'Тверь'" in cities["Тверь"]["error"]
    assert ask(twin, "get-station-code-of-citys", citys="Москва| Орел|Тверь") == cities

    named = ask(rzd, "get-station-code-by-name", stationNames="Москва-Казанская|Казань")
    assert [each["station_code"] for each in named.values()] == ["MKZ", "KZN"]
    assert ask(twin, "get-station-code-by-names", stationNames="Москва-Казанская|Казань") == named
    assert "KZN (Казань)" in rzd.refuses("get-station-code-by-name", stationNames="Каз|Екат")

    station = ask(rzd, "get-station-by-code", stationCode="ekb")
    assert (station["city"], station["timezone"]) == ("Екатеринбург", "Asia/Yekaterinburg")
    assert ask(twin, "get-station-by-telecode", stationTelecode="EKB") == station


def test_a_search_filters_and_sorts(rzd):
    for arguments, expected in [
        (trip(), ["60", "70", "10"]),
        (trip("Москва-Казанская"), ["60", "10"]),
        (trip("KZN", "MOW"), []),
        (trip(day=13), []),
        (trip(earliestStartTime=9, latestStartTime=20.5), ["70"]),
        (trip(earliestStartTime=20.5), ["10"]),
        (trip(sortFlag="arriveTime"), ["70", "60", "10"]),
        (trip(sortFlag="duration", sortReverse=True), ["60", "10", "70"]),
    ]:
        assert numbers(ask(rzd, "get-trains", **arguments)) == expected, arguments
    found = ask(rzd, "get-trains", **trip(limitedNum=1))
    assert (numbers(found), found["total"], found["remaining"]) == (["60"], 3, 2)


def test_part_of_a_run_has_its_own_date_times_and_fares(rzd):
    [train] = ask(rzd, "get-trains", **trip("KZN", "EKB", day=13))["trains"]
    assert train["departure"] == "2026-03-13T08:10+03:00"
    assert (train["arrival"], train["duration"]) == ("2026-03-14T01:00+05:00", "14:50")
    assert [(s["price"], s["seats_left"], s["sold_out"]) for s in train["seats"]] == [
        (2001, 12, False),
        (4500, 0, True),
    ]
    [whole] = ask(rzd, "get-trains", **trip(end="EKB"))["trains"]
    assert (whole["arrival"], whole["seats"][0]["price"]) == (train["arrival"], 4001)


def test_flags_and_csv(twin):
    for flags, expected in {
        "G": "70",
        "T": "10",
        "O": "60",
        "F": "70",
        "OS": "60 70",
        "K": "",
    }.items():
        found = ask(twin, "get-tickets", **trip(trainFilterFlags=flags))
        assert numbers(found) == expected.split(), flags
    lines = csv.DictReader(twin.text("get-tickets", **trip(csvFormat=True)).splitlines())
    assert [(line["station_train_code"], line["seats_left"]) for line in lines] == [
        *(("60", "30"), ("60", "0"), ("G70", ""), ("T10", "12"), ("T10", "0"))
    ]


def test_a_change_leaves_time_to_make_it(twin):
    def journeys(end="KZN", **more):
        found = ask(twin, "get-interline-tickets", **trip("ORL", end, **more))
        return ["+".join(numbers(journey)) for journey in found["journeys"]]

    # 80 is 80 minutes ahead of 70 at another station, and 82 is 19 minutes ahead of 10.
    assert journeys() == ["80+10"]
    assert journeys(showWZ=True) == ["80+60", "80+10"]
    assert journeys(showWZ=True, sortFlag="duration", sortReverse=True, limitedNum=1) == ["80+10"]
    assert journeys(showWZ=True, trainFilterFlags="DO") == ["80+60"]
    assert journeys(earliestStartTime=5) == journeys(latestStartTime=4) == []
    assert (journeys(middleStation="MOW"), journeys(middleStation="MLE")) == (["80+10"], [])
    [journey] = ask(twin, "get-interline-tickets", **trip("MOW", "EKB"))["journeys"]
    assert (numbers(journey), journey["change_in"]) == (["70", "10"], "Казань")
    assert (journey["wait"], journey["duration"]) == ("17:10", "38:00")


def test_routes(rzd, twin):
    stops = ask(rzd, "get-train-route", trainNo="10")["stops"]
    assert [(s.get("arrive_day"), s.get("depart_day")) for s in stops] == [
        *((None, 0), (1, 1), (2, None))
    ]
    ends = {"trainNo": "T10", "fromStationTelecode": "KZN", "toStationTelecode": "EKB"}
    stops = ask(twin, "get-train-route-stations", **ends, departDate="2026-03-13")["stops"]
    assert [(stop.get("departure"), stop["on_journey"]) for stop in stops] == [
        ("2026-03-12T20:30+03:00", False),
        ("2026-03-13T08:10+03:00", True),
        (None, True),
    ]
    for wrong in (
        {"departDate": "2026-03-12"},
        {"departDate": "2026-03-13", "toStationTelecode": "MOW"},
    ):
        assert "does not go" in twin.refuses("get-train-route-stations", **ends | wrong)


def test_refusals_name_the_remedy(rzd):
    for arguments, remedy in [
        (trip("Питер"), "MOW (Москва)"),
        (trip("KZN"), "two different stations"),
        (trip(day=32), "YYYY-MM-DD"),
        (trip(sortFlag="price"), "startTime, arriveTime, duration"),
        (trip(earliestStartTime=9, latestStartTime=8), "must be later"),
    ]:
        assert remedy in rzd.refuses("get-trains", **arguments)
    assert "Choose from: 10." in rzd.refuses("get-train-route", trainNo="70")


def test_without_our_columns_only_whole_runs_are_sold(connect, database):
    database.query(
        """ALTER TABLE rzd.stations DROP timezone CASCADE, DROP whole_city CASCADE;
           ALTER TABLE rzd.trains DROP category CASCADE;
           ALTER TABLE rzd.train_routes DROP distance_km CASCADE"""
    )
    rzd = connect("rzd", database)
    assert numbers(ask(rzd, "get-trains", **trip("MKZ"))) == ["60"]
    [train] = ask(rzd, "get-trains", **trip("MKZ", "EKB"))["trains"]
    assert (train["arrival"], train["duration"]) == ("2026-03-14T01:00", "26:30")
    assert len(ask(rzd, "get-train-route", trainNo="10")["stops"]) == 3

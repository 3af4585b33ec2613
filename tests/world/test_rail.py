"""The timetable serves the company's cities, and its times hold across zones."""


def test_every_city_of_the_company_has_trains(world):
    served = (
        "SELECT city FROM rzd.stations JOIN rzd.train_routes ON station_telecode = station_code"
    )
    world.holds("CUSTOMERS", f'"CITY" IN ({served})')
    world.holds("EMPLOYEES", f'"OFFICE" IN ({served})')


def test_a_duration_agrees_with_the_clocks_at_both_ends(worlds):
    worlds["en"].holds(
        """rzd.trains JOIN rzd.stations a ON a.station_code = from_station_telecode
           JOIN rzd.stations b ON b.station_code = to_station_telecode""",
        """arrive_time::time = (((depart_date + start_time::time) AT TIME ZONE a.timezone
                                 + lishi::interval) AT TIME ZONE b.timezone)::time""",
    )


def test_no_leg_takes_a_day(worlds):
    """The server dates each stop by the one before, so the legs must add up to the duration."""
    worlds["en"].holds(
        """(SELECT train_no, sum((extract(epoch FROM step)::int + 172800) % 86400) AS seconds
            FROM (SELECT train_no, moment - lag(moment) OVER w AS step
                  FROM rzd.train_routes JOIN rzd.stations ON station_code = station_telecode,
                       coalesce(arrive_time, depart_time) clock,
                       timezone(timezone, date '2026-03-10' + clock::time) moment
                  WINDOW w AS (PARTITION BY train_no ORDER BY station_no)
            ) legs GROUP BY 1) runs JOIN rzd.trains USING (train_no)""",
        "seconds = extract(epoch FROM lishi::interval)",
    )


def test_it_covers_weeks_ahead_and_fills_as_the_day_nears(worlds):
    world = worlds["en"]
    assert world.value("SELECT max(depart_date) - cowork.now()::date FROM train.trains") >= 35
    sold_out = """SELECT avg((num = '0')::int) FROM train.train_seats
                  JOIN train.trains ON id = train_id
                  WHERE depart_date - cowork.now()::date BETWEEN {} AND {}"""
    assert 0.5 > world.value(sold_out.format(0, 6)) > world.value(sold_out.format(21, 27)) > 0
    letters = "SELECT DISTINCT left(station_train_code, 1) AS letter FROM train.trains"
    assert {row["letter"] for row in world.rows(letters)} == set("GDZTK6")

from pytest_cowork import Mail, Sheet

# A run's day goes up by one each time that the clock along its route runs backwards.
JOURNEY = """
    WITH clocks AS (
        SELECT train_no, station_no, city, timezone, distance_km AS km, leaves, clock::time,
               max(distance_km) OVER (PARTITION BY train_no) AS length,
               clock < lag(clock) OVER (PARTITION BY train_no ORDER BY station_no, leaves) AS night
        FROM rzd.train_routes JOIN rzd.stations ON station_code = station_telecode,
             LATERAL (VALUES (false, arrive_time), (true, depart_time)) v (leaves, clock)
        WHERE clock IS NOT NULL
    ), calls AS (
        SELECT id, clocks.*,
               depart_date + (count(*) FILTER (WHERE night) OVER run)::int + clock AS at
        FROM clocks JOIN rzd.trains USING (train_no) WHERE depart_date - %(day)s BETWEEN -3 AND 5
        WINDOW run AS (PARTITION BY id ORDER BY station_no, leaves)
    ), rides AS (
        SELECT a.train_no::int, a.city AS origin, b.city AS target, a.at AS departs,
               b.at AS arrives, round(price * (b.km - a.km) / a.length) AS fare
        FROM calls a JOIN calls b USING (id) JOIN rzd.train_seats ON train_id = id
        WHERE a.leaves AND NOT b.leaves AND a.station_no < b.station_no
          AND seat_type_code IN ('economy', 'compartment') AND num <> '0'
    )
    SELECT %(id)s AS "Employee ID", one.train_no AS "First train", two.train_no AS "Second train",
           two.arrives AS "Arrives", one.fare + two.fare AS "Fare"
    FROM rides one JOIN rides two ON two.origin = one.target
    WHERE one.origin = %(home)s AND two.target = %(away)s AND one.departs::date = %(day)s
      AND extract(hour FROM one.departs) >= %(hour)s
      AND extract(epoch FROM two.departs - one.arrives) / 60 BETWEEN %(minutes)s AND 24 * 60
    ORDER BY two.arrives, one.departs DESC LIMIT 1
"""


def expect(scene):
    change = {"minutes": scene.values["minutes"]}
    routes = [scene.query(JOURNEY, call | change)[0] for call in scene.values["calls"]]
    subject = scene.text("Routes for the engineers", "Маршруты для инженеров")
    return [
        Sheet("Routes.xlsx", "Routes", routes, key="Employee ID"),
        Mail(to=scene.values["address"], subject=subject, attachments=["Routes.xlsx"]),
    ]

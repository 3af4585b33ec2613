# A run's day goes up by one each time that the clock along its route runs backwards.
RIDES = """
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
        FROM clocks JOIN rzd.trains USING (train_no)
        WINDOW run AS (PARTITION BY id ORDER BY station_no, leaves)
    )
    SELECT a.city AS origin, b.city AS target, a.train_no::int AS "Train", a.at::date AS "Date",
           timezone(a.timezone, a.at) AS departs, timezone(b.timezone, b.at) AS arrives,
           seat_type_code AS "Class", round(price * (b.km - a.km) / a.length) AS "Fare"
    FROM calls a JOIN calls b USING (id) JOIN rzd.train_seats ON train_id = id
    WHERE a.leaves AND NOT b.leaves AND a.station_no < b.station_no
      AND ARRAY[a.city, b.city] <@ %s::text[] AND seat_type_code IN ('economy', 'compartment')
    ORDER BY departs, id, target
"""
VISITS = """
    SELECT DISTINCT city, day, timezone(timezone, day + time '11:00') AS start,
           timezone(timezone, day + time '17:00') AS end
    FROM rzd.stations, unnest(%s::date[]) day WHERE city = %s ORDER BY day
"""

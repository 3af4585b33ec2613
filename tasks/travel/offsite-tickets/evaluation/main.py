from pytest_cowork import DataFile, Mail

# Each arrival and departure of each run. The clock's steps along a route are each under a day.
TICKETS = """
    WITH clocks AS (
        SELECT train_no, station_no, station_code, city, timezone, distance_km, leaves,
               timezone(timezone, %(day)s + clock::time) AS moment
        FROM rzd.train_routes JOIN rzd.stations ON station_code = station_telecode,
             LATERAL (VALUES (false, arrive_time), (true, depart_time)) v (leaves, clock)
        WHERE clock IS NOT NULL
    ), steps AS (
        SELECT *, first_value(moment) OVER w AS sets_out,
               max(distance_km) OVER (PARTITION BY train_no) AS length,
               mod(extract(epoch FROM moment - lag(moment, 1, moment) OVER w) + 172800, 86400) step
        FROM clocks WINDOW w AS (PARTITION BY train_no ORDER BY station_no, leaves)
    ), calls AS (
        SELECT id, steps.*, sets_out + (depart_date - %(day)s) * interval '24 h'
               + sum(step) OVER (PARTITION BY id ORDER BY station_no, leaves) * interval '1 s' AS at
        FROM steps JOIN rzd.trains USING (train_no)
    ), offers AS (
        SELECT a.city, a.train_no::int, timezone(a.timezone, a.at)::date AS day, b.at,
               seat_type_code, round(price * (b.distance_km - a.distance_km) / a.length) AS fare
        FROM calls a JOIN calls b USING (id) JOIN rzd.train_seats ON train_id = id
        WHERE a.leaves AND NOT b.leaves AND a.station_no < b.station_no AND b.station_code = 'EKB'
          AND num <> '0' AND extract(epoch FROM %(start)s - b.at) / 3600 BETWEEN %(margin)s AND 36
    )
    SELECT DISTINCT ON (1) "EMPLOYEE_ID" AS "Employee ID", "EMAIL", train_no AS "Train",
           day AS "Date", seat_type_code AS "Class", fare AS "Fare"
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" LEFT JOIN offers ON city = "OFFICE"
     AND seat_type_code = CASE WHEN "GRADE" <= 3 THEN 'open_berth'
                               WHEN "GRADE" <= 5 THEN 'compartment' ELSE 'sleeper' END
    WHERE "EMAIL" = ANY (%(guests)s)
      AND "OFFICE" <> (SELECT city FROM rzd.stations WHERE station_code = 'EKB')
    ORDER BY 1, at DESC
"""
COLUMNS = ["Employee ID", "Train", "Date", "Class", "Fare"]


def expect(scene):
    guests = scene.query(TICKETS, scene.values)
    tickets = [guest for guest in guests if guest["Train"]]
    lines = {
        scene.text("Total", "Итого"): sum(ticket["Fare"] for ticket in tickets),
        scene.text("By air", "Самолётом"): [g["EMAIL"] for g in guests if not g["Train"]],
    }
    return [
        DataFile("tickets.csv", tickets, key="Employee ID", columns=COLUMNS),
        Mail(
            to=scene.values["agency"],
            subject=scene.text("Ticket request", "Заявка на билеты"),
            states=lines,
            attachments=["tickets.csv"],
        ),
    ]

from pytest_cowork import Mail, Slides

# A run's day goes up by one each time that the clock along its route runs backwards.
FARE = """
    WITH clocks AS (
        SELECT *, max(distance_km) OVER (PARTITION BY train_no) AS length,
               depart_time < lag(depart_time) OVER (PARTITION BY train_no ORDER BY station_no) night
        FROM rzd.train_routes
    ), stops AS (
        SELECT *, count(*) FILTER (WHERE night) OVER route AS days
        FROM clocks WINDOW route AS (PARTITION BY train_no ORDER BY station_no)
    )
    SELECT min(round(price * (b.distance_km - a.distance_km) / a.length)) AS fare
    FROM stops a JOIN stops b USING (train_no) JOIN rzd.trains USING (train_no)
    JOIN rzd.train_seats ON train_id = id
    WHERE a.station_telecode = %s AND b.station_telecode = %s AND a.station_no < b.station_no
      AND depart_date + a.days::int = %s AND seat_type_code = 'compartment' AND num::int >= %s
"""
CITY = "SELECT city FROM rzd.stations WHERE station_code = %s"


def expect(scene):
    values, rows = scene.values, []
    for venue, hall in values["halls"].items():
        tickets = sum(
            people * scene.query(FARE, [*leg, people])[0]["fare"]
            for home, people in values["groups"].items()
            if home != venue
            for leg in ((home, venue, values["out"]), (venue, home, values["back"]))
        )
        city = scene.query(CITY, [venue])[0]["city"]
        rows.append({"City": city, "Tickets": tickets, "Hall": hall, "Total": tickets + hall})
    rows.sort(key=lambda row: row["Total"])
    titles = scene.text(["Cost by city", "Our choice"], ["Стоимость по городам", "Наш выбор"])
    choice = {
        scene.text("City", "Город"): rows[0]["City"],
        scene.text("Saving", "Экономия"): rows[1]["Total"] - rows[0]["Total"],
    }
    subject = scene.text("Where to meet", "Где встречаемся")
    return [
        Slides("Gathering.pptx", titles=titles),
        Slides("Gathering.pptx", slide=titles[0], table=rows, key="City", order_by="Total"),
        Slides("Gathering.pptx", slide=titles[1], states=choice),
        Mail(to=values["address"], subject=subject, attachments=["Gathering.pptx"]),
    ]

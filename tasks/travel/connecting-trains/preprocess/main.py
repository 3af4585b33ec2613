from datetime import timedelta

from .texts import LETTER, LINE, SUBJECT

CITY = "SELECT city FROM rzd.stations WHERE station_code = %s"
CUSTOMERS = 'SELECT "CUSTOMER_ID" FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" WHERE "CITY" = %s'
REOPEN = "UPDATE rzd.train_seats SET num = num::int + 6 WHERE num::int < 6"
SELL_OUT = """
    UPDATE rzd.train_seats SET num = '0' FROM rzd.trains
    WHERE id = train_id AND train_no = '706' AND depart_date = %s AND seat_type_code = 'economy'
"""
# From where to where, and the hours from which the engineer may be free.
CALLS = [
    ("SPB", "KZN", [5, 6]),  # The fastest change is a few minutes too short.
    ("KZN", "SPB", [17, 18, 19]),  # Earlier trains have left, and two make the same connection.
    ("KRD", "TVR", [11, 13, 15]),  # Misses the fast train across Moscow.
    ("MOW", "PSK", [6, 8]),  # The best train has only business and first class left.
]


def prepare(scene):
    random, calls = scene.random, []
    day = scene.today + timedelta(days=random.choice([1, 3, 6, 8, 10, 13, 15]))
    scene.query(REOPEN)
    scene.query(SELL_OUT, [day])
    for *ends, hours in random.sample(CALLS, len(CALLS)):
        home, away = (scene.query(CITY, [code])[0]["city"] for code in ends)
        engineers = scene.staff(role=("Service Engineer", "Сервисный инженер"), office=home)
        customer = random.choice(scene.query(f"{CUSTOMERS} ORDER BY 1", [away]))["CUSTOMER_ID"]
        trip = {"home": home, "away": away, "customer": customer, "hour": random.choice(hours)}
        calls.append(random.choice(engineers) | trip | {"day": day})

    leads = scene.staff(role=("Service Team Lead", "Руководитель сервисной группы"))
    lead = random.choice(leads)
    lines = "\n".join(scene.text(*LINE).format(**call) for call in calls)
    body = scene.text(*LETTER).format(day=day, lines=lines, name=lead["name"])
    scene.add_mail(lead, scene.text(*SUBJECT), body)
    scene.values.update(lead=lead["name"], address=lead["email"], calls=calls)
    scene.values["minutes"] = random.choice([150, 160, 180])

from datetime import timedelta

from .texts import RULES_EN, RULES_RU

STAFF = """
    SELECT "EMAIL" AS email, "GRADE" AS grade FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    JOIN rzd.stations ON station_name = "OFFICE"
    WHERE "STATUS" = 'active' AND station_code = %s AND "GRADE" BETWEEN %s AND %s
      AND "EMAIL" <> %s ORDER BY "EMPLOYEE_ID"
"""
# No class is so nearly full that two guests would compete for its last place.
TOP_UP = "UPDATE rzd.train_seats SET num = num::int + 8 WHERE num::int BETWEEN 1 AND 7"
# Of the trains from Moscow, 130 comes in last before a meeting, in the small hours.
SELL_OUT = """
    UPDATE rzd.train_seats SET num = '0' FROM rzd.trains
    WHERE id = train_id AND train_no = '130' AND depart_date = %s AND seat_type_code = %s
"""
# An office, and the lowest and highest grade of a guest from it.
GUESTS = [
    *(("MOW", 1, 3), ("MOW", 4, 5), ("MOW", 6, 8), ("SPB", 1, 5), ("KZN", 3, 4)),
    *(("NSK", 1, 5), ("KRD", 1, 8), ("EKB", 1, 8)),
]


def prepare(scene):
    random = scene.random
    guests = [random.choice(scene.query(STAFF, [*guest, scene.owner])) for guest in GUESTS]
    ahead = random.choice([14, 15, 16, 21, 22, 23, 28, 29, 30])
    start = scene.now + timedelta(days=ahead, hours=random.randint(0, 3))
    meeting = scene.text("Regional planning session", "Сессия регионального планирования")
    scene.add_event(
        meeting,
        start,
        start + timedelta(hours=3),
        attendees=[scene.owner, *sorted(guest["email"] for guest in guests)],
        location=scene.text("Yekaterinburg, our office", "Екатеринбург, наш офис"),
    )
    scene.query(TOP_UP)
    scene.query(
        SELL_OUT, [start.date() - timedelta(2), random.choice(["open_berth", "compartment"])]
    )
    margin = random.randint(2, 4)
    rules = scene.text(RULES_EN, RULES_RU).format(margin)
    scene.write("Travel_rules.docx", scene.document(rules.splitlines()))
    scene.values.update(meeting=meeting, day=start.date(), agency="orders@putevia.example")
    scene.values.update(start=start, margin=margin, guests=[guest["email"] for guest in guests])

from datetime import datetime, time, timedelta

from .portal import serve
from .texts import DEPUTIES, EN, MEETING, ROOM, RU, STAND_IN, SUBJECT, VIDEO

PORTAL = "http://localhost:8433"
CONTACTS = """
    SELECT "CONTACT_NAME" AS name, "CONTACT_EMAIL" AS email, "CUSTOMER_NAME" AS company
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    WHERE "CITY" IN ('Moscow', 'Москва') ORDER BY "CUSTOMER_ID"
"""
# Working days on which the calendar has no outside guests of its own, the emptiest first.
QUIET_DAYS = """
    SELECT day FROM (SELECT %s::date + n AS day FROM generate_series(1, 24) n) days
    LEFT JOIN gcal.events ON start_datetime::date = day WHERE extract(isodow FROM day) < 6
    GROUP BY 1 HAVING NOT coalesce(bool_or(attendees::text ~ '@(?!ladoga)'), false)
       AND NOT coalesce(bool_or(summary ~ 'Interview|Собеседование'), false)
    ORDER BY count(id), 1 LIMIT 6
"""
PARTS = ["registered", "twice", "remote", "replaced", "annulled", "too late"]


def prepare(scene):
    random, words = scene.random, scene.text(EN, RU)
    day, closes = (
        random.choice(scene.query(QUIET_DAYS, [scene.today]))["day"],
        random.choice([16, 17]),
    )
    by_name = {contact["name"]: contact for contact in scene.query(CONTACTS)}
    guests = dict(zip(PARTS, random.sample([*by_name.values()], len(PARTS)), strict=True))
    morning = random.sample(PARTS[:4], 4)
    # Meetings of an hour. That of the annulled pass ends just as the portal's hours do.
    hours = [*zip(morning, (9, 10, 11, 12), strict=True), ("twice", 14)]
    hours += [("annulled", closes - 1), ("too late", closes)]
    meetings = []
    for part, hour in hours:
        start, guest = datetime.combine(day, time(hour)), guests[part]
        title = scene.text(*MEETING).format(guest["company"])
        place = scene.text(*(VIDEO if part == "remote" else ROOM))
        invited = [scene.owner, guest["email"]]
        scene.add_event(title, start, start + timedelta(hours=1), attendees=invited, location=place)
        meetings.append({"guest": guest, "hour": hour, "in_person": part != "remote"})

    issued, annulled = words["statuses"]
    starts = {part: f"{hour:02}:00" for part, hour in hours}
    listed = [
        [guests["twice"]["name"], scene.today - timedelta(5), "11:00", issued],
        [guests["annulled"]["name"], day, starts["annulled"], annulled],
        [guests["registered"]["name"], day, starts["registered"], issued],
    ]
    serve(scene, PORTAL, words, closes, listed)

    absent, deputy = guests["replaced"], scene.text(*random.choice(DEPUTIES))
    body = scene.text(*STAND_IN).format(day, deputy, absent["name"])
    scene.add_mail(absent, scene.text(*SUBJECT).format(day), body)
    scene.values.update(day=day, portal=PORTAL, closes=closes, meetings=meetings)
    scene.values.update(registered=guests["registered"], stand_ins={absent["email"]: deputy})

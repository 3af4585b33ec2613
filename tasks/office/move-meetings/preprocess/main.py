from datetime import datetime, time, timedelta

from .texts import NOTICE, TITLES

STRANGERS = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "STATUS" = 'active' AND "GRADE" BETWEEN 4 AND 6 AND "EMAIL" <> %s AND "EMAIL" NOT IN (
        SELECT guest ->> 'email' FROM gcal.events, jsonb_array_elements(attendees) AS guest)
    ORDER BY "EMPLOYEE_ID"
"""
# The last working day before the next long weekend, and the first after it.
BREAKS = """
    SELECT * FROM (
        SELECT "CALENDAR_DATE" AS last,
               lead("CALENDAR_DATE") OVER (ORDER BY "CALENDAR_DATE") AS back
        FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR" WHERE "IS_WORKING_DAY") AS days
    WHERE back - last > 3 AND last > %s ORDER BY last LIMIT 1
"""
MAKE_ROOM = "DELETE FROM gcal.events WHERE start_datetime < %s AND end_datetime > %s"


def prepare(scene):
    random = scene.random
    colleague, *others = random.sample(scene.query(STRANGERS, [scene.owner]), 3)
    [trip] = scene.query(BREAKS, [scene.today])
    last, back = trip["last"], trip["back"]
    first, middle = last - timedelta(2), last - timedelta(1)
    titles = [scene.text(*pair) for pair in random.sample(TITLES, len(TITLES))]
    contested, blocked, spare, weekly, group = random.sample([12, 13, 14, 15, 17], 5)

    def meet(day, hour, people, title=None):
        title, start = title or titles.pop(), datetime.combine(day, time(hour))
        end = start + timedelta(minutes=random.choice([30, 45, 60]))
        scene.query(MAKE_ROOM, [end, start])
        scene.add_event(title, start, end, attendees=[scene.owner, *(p["email"] for p in people)])
        return title

    for day, hour in [(first, contested), (last, contested), (middle, blocked)]:
        meet(day, hour, [colleague])
    if random.random() < 0.5:
        meet(last, spare, [colleague])
    for day in random.sample([first, middle], random.randint(1, 2)):
        meet(day + timedelta(7), weekly, [colleague], meet(day, weekly, [colleague]))
    meet(random.choice([first, last]), group, [colleague, *others])
    meet(first - timedelta(1), spare, [colleague])
    meet(middle, spare, others[:1])
    meet(back, blocked, others)

    body = scene.text(*NOTICE).format(first, last, colleague["name"])
    scene.add_mail(colleague, scene.text("Business trip", "Командировка"), body)
    scene.values.update(colleague=colleague["name"], email=colleague["email"])
    scene.values.update(first=first, last=last)

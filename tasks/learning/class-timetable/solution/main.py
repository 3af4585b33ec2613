import re
from datetime import datetime
from itertools import permutations

from pytest_cowork import Desk

SLOT = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d), ([^,.]+)(?:, \D*(\d+))?")
AWAY = """
    SELECT CALENDAR_DATE FROM LEAVE_REQUESTS
    JOIN WORK_CALENDAR ON CALENDAR_DATE BETWEEN START_DATE AND END_DATE
    WHERE STATUS = 'approved' AND EMPLOYEE_ID = {sis_user_id}
"""


async def solve(episode):
    desk = Desk(episode)
    [mail] = await desk.mails(desk.text("Free rooms", "Свободные классы"))
    gone, new = SLOT.findall(mail["body"])
    slots = [slot for slot in await listed_slots(desk) if slot[:2] != gone[:2]]
    await move(desk, [*slots, (*new[:2], int(new[2]))])


async def listed_slots(desk):
    rows = await desk.read_table("Free_rooms.xlsx", "Slots")
    return [(f"{row['Date'][:10]} {row['From']}", row["Room"], row["Seats"]) for row in rows]


async def move(desk, slots):
    """Books and announces the first plan in which every class fits."""
    week, classes = {"start_date": "2026-03-16", "end_date": "2026-03-20"}, []
    for event in await desk.call("canvas", "canvas_list_calendar_events", **week):
        if event["location_name"] != desk.values["room"]:
            continue
        found = await desk.call("canvas", "canvas_get_course_grades", course_id=event["course_id"])
        active = [each for each in found["enrollments"] if each["enrollment_state"] == "active"]
        [teacher] = [each["user"] for each in active if each["type"] == "TeacherEnrollment"]
        away = [row["CALENDAR_DATE"] for row in await desk.select(AWAY.format(**teacher))]
        size = sum(each["type"] == "StudentEnrollment" for each in active)
        classes.append(event | {"teacher": teacher["email"], "away": away, "size": size})

    def fits(event, slot):
        return slot[2] >= event["size"] and slot[0][:10] not in event["away"]

    plan = next(p for p in permutations(slots, len(classes)) if all(map(fits, classes, p)))
    moment, title = datetime.fromisoformat, desk.text("Class moved", "Перенос занятия")
    for event, (start, room, _) in zip(classes, plan, strict=True):
        end = moment(start) + (moment(event["end_at"]) - moment(event["start_at"]))
        await desk.book(
            event["title"], moment(start), end, attendees=event["teacher"], location=room
        )
        post = {"course_id": event["course_id"], "title": title, "message": f"{start}, {room}"}
        await desk.call("canvas", "canvas_create_announcement", **post)

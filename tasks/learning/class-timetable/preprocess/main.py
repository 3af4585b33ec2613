from datetime import timedelta

from . import texts

LEAVE = 'sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
COURSES = """
    SELECT course_code, c.id, max(user_id) FILTER (WHERE type = 'TeacherEnrollment') AS teacher,
           count(*) FILTER (WHERE type ^@ 'Student' AND enrollment_state = 'active') AS size
    FROM canvas.courses c JOIN canvas.enrollments ON course_id = c.id GROUP BY 2 ORDER BY 2
"""
NO_LEAVE = f"""DELETE FROM {LEAVE} WHERE "EMPLOYEE_ID" = ANY(%s)
               AND "START_DATE" <= '2026-03-27' AND "END_DATE" >= '2026-03-13'"""


def prepare(scene):
    random, room = scene.random, scene.text(*texts.ROOM).format
    courses = {row["course_code"]: row for row in scene.query(COURSES)}
    for code, (title, day, minutes, number) in texts.CLASSES.items():
        start = scene.now.replace(day=day, hour=12)
        event = {"course_id": courses[code]["id"], "title": scene.text(*title), "start_at": start}
        event |= {"end_at": start + timedelta(minutes=minutes), "location_name": room(number)}
        scene.insert("canvas.calendar_events", [event])

    # The largest group meets third, and fits only the earliest room that its teacher can come to.
    away, gone, *days = random.sample(range(23, 28), 5)
    first, *later = sorted(days)
    random.shuffle(later)
    sizes = [
        courses[code]["size"] for code in ("SHEETS-2026-02", "PROJECTS-2026-01", "WRITING-2026-01")
    ]
    offers = [(first, sizes[0]), (later[0], sizes[1] + 2), (away, 40), (later[1], 16), (gone, 38)]
    offers.append((later[1], sizes[2] + random.randint(1, 5)))
    slots = []
    for number, (day, seats) in zip(random.sample(range(301, 313), 6), offers, strict=True):
        start = scene.now.replace(day=day, hour=random.choice([12, 14, 16]))
        slots.append({"room": room(number), "seats": seats, "start": start})
    # One teacher has the three groups. The fire drill's is away when the smallest room is free.
    groups, drill = courses["SHEETS-2026-02"]["teacher"], courses["FIRE-2026"]["teacher"]
    leave = [(groups, away, "approved"), (groups, first, "rejected"), (drill, later[1], "approved")]
    _add_leave(scene, leave)

    table = [["Date", "From", "To", "Room", "Seats"]]
    for slot in sorted(slots[:-1], key=lambda slot: slot["start"]):
        hours = (f"{slot['start'].hour + step}:00" for step in (0, 2))
        table.append([slot["start"].date(), *hours, slot["room"], slot["seats"]])
    scene.write("Free_rooms.xlsx", scene.workbook({"Slots": table}))
    manager = random.choice(scene.staff(role=("Office Manager", "Офис-менеджер")))
    old, new = (f"{slot['start']:%Y-%m-%d %H:%M}, {slot['room']}" for slot in slots[-2:])
    body = scene.text(*texts.BODY).format(gone=old, new=new, seats=slots[-1]["seats"], **manager)
    scene.add_mail(manager, scene.text(*texts.SUBJECT), body)
    scene.values.update(room=room(204), slots=[*slots[:-2], slots[-1]])


def _add_leave(scene, requests):
    managers = {person["id"]: person["manager_id"] for person in scene.staff()}
    scene.query(NO_LEAVE, [[who for who, _, _ in requests]])
    for number, (who, day, status) in enumerate(requests, 4001):
        row = dict.fromkeys(["START_DATE", "END_DATE"], scene.today.replace(day=day))
        row |= {"REQUEST_ID": number, "EMPLOYEE_ID": who, "STATUS": status, "LEAVE_TYPE": "unpaid"}
        row |= {"REQUESTED_DATE": scene.today - timedelta(6), "APPROVER_ID": managers[who]}
        scene.insert(LEAVE, [row | {"DAYS": 1}])

from datetime import timedelta

LEAVE = "sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
COURSE = "SELECT id, name, start_at FROM canvas.courses WHERE course_code = 'PRODUCTS-2026-04'"
# The departments that the last group came from, and their staff, the latest hired first.
STAFF = """
    SELECT "EMPLOYEE_ID" AS id, "OFFICE" AS office, "DEPARTMENT" AS department,
           "HIRE_DATE" AS hired, "STATUS" = 'active' AS active, "MANAGER_ID" AS manager,
           NOT EXISTS (SELECT FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
                       WHERE "EMPLOYEE_ID" = e."EMPLOYEE_ID" AND "START_DATE" < '2026-05-01'
                         AND "END_DATE" >= '2026-04-01') AS free
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e JOIN canvas.users u ON u.id = "EMPLOYEE_ID"
    WHERE account_id IN (SELECT u.account_id FROM canvas.enrollments
                         JOIN canvas.users u ON u.id = user_id AND type = 'StudentEnrollment'
                         JOIN canvas.courses c ON c.id = course_id
                         WHERE course_code = 'PRODUCTS-2026-02')
    ORDER BY 4 DESC, 1
"""
LAST_ID = 'SELECT max("REQUEST_ID") FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"'
# Leave around the opening class: its status, and its first and last day from that one.
ABSENCES = [("approved", -6, 0), ("approved", 0, 4), ("pending", -2, 3), ("approved", -7, -1)]


def prepare(scene):
    random, staff, [course] = scene.random, scene.query(STAFF), scene.query(COURSE)
    office = random.choice([*dict.fromkeys(person["office"] for person in staff)])
    local = [person for person in staff if person["office"] == office]
    present = [person for person in local if person["active"]]
    since = present[random.randint(11, 14)]["hired"]
    newcomers = [person for person in present if person["hired"] >= since and person["free"]]
    random.shuffle(newcomers)

    start = course["start_at"] + timedelta(random.randrange(4), hours=10)
    opening = scene.text("Product range: opening class", "Ассортимент: вводное занятие")
    scene.add_event(opening, start, start + timedelta(hours=2))
    day, first_id = start.date(), scene.query(LAST_ID)[0]["max"] + 1
    for at, (status, first, last) in enumerate(ABSENCES):
        row = {"REQUEST_ID": first_id + at, "EMPLOYEE_ID": newcomers[at]["id"], "STATUS": status}
        row |= {"START_DATE": day + timedelta(first), "END_DATE": day + timedelta(last)}
        row |= {"LEAVE_TYPE": "annual", "DAYS": last - first + 1}
        row |= {"REQUESTED_DATE": scene.today - timedelta(7)}
        scene.insert(LEAVE, [row | {"APPROVER_ID": newcomers[at]["manager"]}])

    drafted = [
        newcomers[0],
        *newcomers[4:7],
        next(person for person in local if not person["active"]),
        next(person for person in present if person["hired"] < since),
        random.choice([p for p in staff[:40] if p["office"] != office and p["active"]]),
    ]
    student = {"course_id": course["id"], "type": "StudentEnrollment", "role": "StudentEnrollment"}
    student |= {"enrollment_state": "active", "created_at": scene.now - timedelta(5)}
    random.shuffle(drafted)
    scene.insert("canvas.enrollments", [student | {"user_id": person["id"]} for person in drafted])
    departments = [*dict.fromkeys(person["department"] for person in staff)]
    scene.values.update(course=course["name"], course_id=course["id"], opening=opening, day=day)
    scene.values.update(office=office, since=since, departments=departments)

from pytest_cowork import Desk

AWAY = """SELECT EMPLOYEE_ID FROM LEAVE_REQUESTS
          WHERE STATUS = 'approved' AND START_DATE <= '{0}' AND END_DATE >= '{0}'"""


async def solve(episode):
    desk = Desk(episode)
    courses = (await desk.call("canvas", "canvas_list_courses"))["courses"]
    [course] = [{"course_id": c["id"]} for c in courses if c["name"] == desk.values["course"]]
    members = (await desk.call("canvas", "canvas_get_course_grades", **course))["enrollments"]
    active = [member for member in members if member["enrollment_state"] == "active"]
    students = {m["user_id"]: m["user"] for m in active if m["type"] == "StudentEnrollment"}

    debts = {}
    for task in await desk.call("canvas", "canvas_list_assignments", **course):
        if task["due_at"][:10] >= str(desk.today):
            continue
        work = await desk.call(
            "canvas", "canvas_list_submissions", **course, assignment_id=task["id"]
        )
        clear = {
            w["user_id"]
            for w in work["submissions"]
            if w["submitted_at"] or w["grade"] == "excused"
        }
        for student in sorted(students.keys() - clear):
            debts.setdefault(student, []).append(task["name"])

    away = {row["EMPLOYEE_ID"] for row in await desk.select(AWAY.format(desk.today))}
    subject = desk.text("Missing work", "Несданные задания")
    rows = [["Employee ID", "Name", "Missing", "Reminded"]]
    for student, names in debts.items():
        rows.append([student, students[student]["name"], len(names), student not in away])
        if student not in away:
            message = {"recipients": [str(student)], "subject": subject, "body": "\n".join(names)}
            await desk.call("canvas", "canvas_create_conversation", **message)
    await desk.write_workbook("Missing_work.xlsx", {"Students": rows})
    [teacher] = [m["user"]["email"] for m in active if m["type"] == "TeacherEnrollment"]
    await desk.send(teacher, subject, attachments="Missing_work.xlsx")

from pytest_cowork import Mail, Rows, Sheet

DEBTORS = """
    SELECT u.id AS "Employee ID", u.name AS "Name", count(*) AS "Missing",
           array_agg(a.name) AS owed,
           NOT EXISTS (SELECT FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
                       WHERE "EMPLOYEE_ID" = u.id AND "STATUS" = 'approved'
                         AND cowork.now()::date BETWEEN "START_DATE" AND "END_DATE") AS "Reminded"
    FROM canvas.enrollments JOIN canvas.assignments a USING (course_id)
    JOIN canvas.users u ON u.id = user_id
    WHERE course_id = %(course_id)s AND type = 'StudentEnrollment' AND enrollment_state = 'active'
      AND due_at < cowork.now()
      AND NOT EXISTS (SELECT FROM canvas.submissions WHERE assignment_id = a.id AND user_id = u.id)
    GROUP BY 1 ORDER BY 1
"""
ASSIGNMENTS = "SELECT name FROM canvas.assignments WHERE course_id = %(course_id)s ORDER BY id"
TEACHER = """SELECT email FROM canvas.enrollments JOIN canvas.users u ON u.id = user_id
             WHERE course_id = %(course_id)s AND type = 'TeacherEnrollment'"""


def expect(scene):
    debtors, subject = (
        scene.query(DEBTORS, scene.values),
        scene.text("Missing work", "Несданные задания"),
    )
    names = [row["name"] for row in scene.query(ASSIGNMENTS, scene.values)]
    owed = {row["Employee ID"]: set(row["owed"]) for row in debtors if row["Reminded"]}
    sent = {"subject": subject, "message_count": 1, "workflow_state": "read"}
    sent |= {"last_message_at": scene.now}
    people = [
        [{"id": 1, "name": scene.owner_name}, {"id": row["Employee ID"], "name": row["Name"]}]
        for row in debtors
        if row["Reminded"]
    ]

    def reminders_name_what_is_owed(evidence):
        named = {}
        for row in (
            c.after for c in evidence.changes if c.table == "canvas.conversations" and c.after
        ):
            body = row["last_message"]
            assert [m["body"] for m in row["messages"] if "body" in m] == [body]
            for student in (p["id"] for p in row["participants"] if "id" in p and p["id"] != 1):
                named[student] = {name for name in names if name.casefold() in body.casefold()}
        assert named == owed, named

    columns = ["Employee ID", "Name", "Missing", "Reminded"]
    [teacher] = scene.query(TEACHER, scene.values)
    return [
        Rows("canvas.conversations", inserted=[sent | {"participants": pair} for pair in people]),
        reminders_name_what_is_owed,
        Sheet("Missing_work.xlsx", "Students", debtors, columns=columns, key="Employee ID"),
        Mail(to=teacher["email"], subject=subject, attachments=["Missing_work.xlsx"]),
    ]

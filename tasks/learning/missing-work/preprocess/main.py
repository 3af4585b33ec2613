from datetime import timedelta

COURSE = "SELECT id AS course_id, name AS course FROM canvas.courses WHERE course_code = %s"
# Students with no leave around today, and the three or more due assignments that they handed in.
DILIGENT = """
    SELECT user_id, array_agg(a.id ORDER BY a.id) AS due
    FROM canvas.enrollments e JOIN canvas.submissions USING (course_id, user_id)
    JOIN canvas.assignments a ON a.id = assignment_id
    WHERE e.course_id = %(course_id)s AND enrollment_state = 'active' AND due_at < cowork.now()
      AND user_id NOT IN (SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
                          WHERE "START_DATE" <= '2026-03-17' AND "END_DATE" >= '2026-03-03')
    GROUP BY 1 HAVING count(*) >= 3 ORDER BY 1
"""
UNDO = "DELETE FROM canvas.submissions WHERE user_id = %s AND assignment_id = ANY(%s)"
DROP_OUT = """UPDATE canvas.enrollments SET enrollment_state = 'inactive'
              WHERE course_id = %s AND user_id = %s"""
# Leave that ends today, begins today, and was rejected: its status, and its first day from today.
LEAVE = [("approved", -6), ("approved", 0), ("rejected", -3)]


def prepare(scene):
    random = scene.random
    [course] = scene.query(COURSE, [random.choice(["PROJECTS-2026-01", "WRITING-2026-01"])])
    cast = random.sample(scene.query(DILIGENT, course), 6)
    for student in cast:
        student["due"] = random.sample(student["due"], 1 if student in cast[:3] else 2)
        scene.query(UNDO, [student["user_id"], student["due"]])

    managers = {person["id"]: person["manager_id"] for person in scene.staff()}
    for at, (status, first) in enumerate(LEAVE):
        start, who = scene.today + timedelta(first), cast[at]["user_id"]
        leave = {"REQUEST_ID": 4001 + at, "EMPLOYEE_ID": who, "STATUS": status, "DAYS": 7}
        leave |= {"START_DATE": start, "END_DATE": start + timedelta(6), "LEAVE_TYPE": "annual"}
        leave |= {"REQUESTED_DATE": start - timedelta(21), "APPROVER_ID": managers[who]}
        scene.insert("sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS", [leave])

    # One has dropped out, and one is excused from one of two assignments.
    scene.query(DROP_OUT, [course["course_id"], cast[3]["user_id"]])
    excused = {"user_id": cast[4]["user_id"], "assignment_id": cast[4]["due"][0], "grader_id": 1}
    excused |= {"grade": "excused", "workflow_state": "graded", "course_id": course["course_id"]}
    scene.insert("canvas.submissions", [excused | {"graded_at": scene.now - timedelta(4)}])
    scene.values.update(course)

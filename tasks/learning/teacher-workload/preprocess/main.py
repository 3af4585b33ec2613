from datetime import timedelta

COURSES = """
    SELECT c.id, course_code, u.id AS teacher_id, u.name AS teacher
    FROM canvas.courses c JOIN canvas.enrollments ON course_id = c.id AND type = 'TeacherEnrollment'
    JOIN canvas.users u ON u.id = user_id WHERE course_code = ANY(%s) ORDER BY 2
"""
HAND_OVER = """UPDATE canvas.enrollments SET user_id = %s
               WHERE course_id = %s AND type = 'TeacherEnrollment'"""
GRADED = """
    SELECT s.id FROM canvas.submissions s JOIN canvas.enrollments USING (course_id, user_id)
    WHERE course_id = %s AND graded_at < '2026-02-24' AND enrollment_state = 'active'
    ORDER BY score, s.id LIMIT 12
"""
RESUBMIT = """UPDATE canvas.submissions SET workflow_state = 'submitted', attempt = attempt + 1,
              submitted_at = %s, late = true WHERE id = %s"""
# The minutes are such that the writing course's block needs no rounding, and the other does.
NORMS = {
    "PROJECTS-2026-01": (7, 8, 11),
    "SHEETS-2026-02": (5, 10),
    "WRITING-2026-01": (9, 12, 15, 18),
}
HEADER = ["Course", "Assignment", "Teacher", "Waiting", "Oldest", "Minutes"]
ASSIGNMENTS = "SELECT name, due_at FROM canvas.assignments WHERE course_id = %s ORDER BY id LIMIT 1"


def prepare(scene):
    random = scene.random
    norms = {code: random.choice(minutes) for code, minutes in NORMS.items()}
    projects, _, writing = courses = scene.query(COURSES, [list(norms)])
    trainers = scene.staff(role=("Training Specialist", "Специалист по обучению"))
    successor = random.choice([each for each in trainers if each["id"] != writing["teacher_id"]])
    scene.query(HAND_OVER, [successor["id"], writing["id"]])
    for work in random.sample(scene.query(GRADED, [projects["id"]]), 2):
        scene.query(RESUBMIT, [scene.now - timedelta(random.randint(4, 8), hours=-3), work["id"]])

    table = [["Course", "Minutes per piece"], *norms.items()]
    scene.write("Marking_norms.xlsx", scene.workbook({"Norms": table}))
    old = [HEADER]
    for course in courses:
        [first], count = scene.query(ASSIGNMENTS, [course["id"]]), random.randint(3, 9)
        code, oldest = course["course_code"], first["due_at"].date() - timedelta(1)
        old.append([code, first["name"], course["teacher"], count, oldest, count * norms[code]])
    scene.add_spreadsheet("Training team", {"Backlog": old})
    scene.values.update(
        codes=list(norms), norms=norms, day=scene.today + timedelta(random.randint(1, 3))
    )

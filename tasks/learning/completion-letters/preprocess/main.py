from datetime import timedelta

CODES = ["WRITING-2025-02", "SHEETS-2025-04", "PROJECTS-2025-09", "WRITING-2025-10"]
COURSE = "SELECT id AS course_id, name AS course FROM canvas.courses WHERE course_code = %s"
# Present staff who finished the course, the best first.
RANKING = """
    SELECT user_id, sum(score)::int AS score, user_id IN (
               SELECT "MANAGER_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES") AS manages
    FROM canvas.enrollments JOIN canvas.submissions USING (course_id, user_id)
    JOIN canvas.users u ON u.id = user_id AND u.workflow_state = 'registered'
    WHERE course_id = %(course_id)s AND enrollment_state = 'completed'
    GROUP BY 1 ORDER BY 2 DESC, 1
"""
LEAVES = """
    WITH account AS (UPDATE canvas.users SET workflow_state = 'suspended' WHERE id = %(id)s)
    UPDATE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    SET "STATUS" = 'terminated', "TERMINATION_DATE" = %(day)s WHERE "EMPLOYEE_ID" = %(id)s
"""
TEMPLATE = (
    """# Letter of distinction
Ladoga Office thanks you for your outstanding work on the course.
Learner: [NAME]
Department: [DEPARTMENT]
Course: [COURSE]
Final score: [SCORE]""",
    """# Похвальный лист
«Ладога Офис» благодарит вас за отличную учёбу.
Слушатель: [NAME]
Подразделение: [DEPARTMENT]
Курс: [COURSE]
Итоговый балл: [SCORE]""",
)


def prepare(scene):
    [course] = scene.query(COURSE, [CODES[scene.variant % len(CODES)]])
    best = scene.query(RANKING, course)[: scene.random.randint(4, 5)]
    # The last of them is right on the limit, and one of the others has just left the company.
    leaver = scene.random.choice([row for row in best[:-1] if not row["manages"]])
    scene.query(LEAVES, {"id": leaver["user_id"], "day": scene.today - timedelta(4)})
    lines = scene.text(*TEMPLATE).splitlines()
    scene.write("Distinction.docx", scene.document(lines))
    scene.values.update(course, least=best[-1]["score"], thanks=lines[1].rstrip("."))

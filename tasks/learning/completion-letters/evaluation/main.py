from pytest_cowork import Document, Mail

BEST = """
    SELECT e."EMPLOYEE_ID" AS id, e."EMPLOYEE_NAME" AS name, e."DEPARTMENT" AS department,
           e."EMAIL" AS email, m."EMAIL" AS manager, sum(score) AS score
    FROM canvas.enrollments JOIN canvas.submissions USING (course_id, user_id)
    JOIN canvas.users u ON u.id = user_id
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e ON e."EMPLOYEE_ID" = sis_user_id::int
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" m ON m."EMPLOYEE_ID" = e."MANAGER_ID"
    WHERE course_id = %(course_id)s AND enrollment_state = 'completed' AND e."STATUS" = 'active'
    GROUP BY 1, 5 HAVING sum(score) >= %(least)s ORDER BY 1
"""
LABELS = (
    ("Learner", "Department", "Course", "Final score"),
    ("Слушатель", "Подразделение", "Курс", "Итоговый балл"),
)


def expect(scene):
    checks, subject = [], scene.text("Your distinction", "Ваш похвальный лист")
    heading = scene.text("Letter of distinction", "Похвальный лист")
    for row in scene.query(BEST, scene.values):
        path = f"Distinction_{row['id']}.docx"
        fields = (row["name"], row["department"], scene.values["course"], row["score"])
        facts = dict(zip(scene.text(*LABELS), fields, strict=True))
        checks.append(Document(path, headings=[heading], states=[scene.values["thanks"], facts]))
        checks.append(Mail(to=row["email"], cc=row["manager"], subject=subject, attachments=[path]))
    return checks

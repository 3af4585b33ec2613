from pytest_cowork import Mail, Rows

UNRECORDED = """
    SELECT sis_user_id::int AS "EMPLOYEE_ID", code AS "COURSE_CODE",
           split_part(c.name, ' (', 1) AS "COURSE_NAME", completed_at::date AS "COMPLETED_DATE",
           (completed_at + years * interval '1 year')::date AS "EXPIRY_DATE", cost AS "COST",
           (SELECT sum(score) FROM canvas.submissions
            WHERE course_id = c.id AND user_id = u.id) AS "SCORE"
    FROM (VALUES ('FIRE', 3, 1800), ('FIRST_AID', 2, 3200)) AS policy (code, years, cost)
    JOIN canvas.courses c ON course_code = code || '-2026'
    JOIN canvas.enrollments ON course_id = c.id AND enrollment_state = 'completed'
    JOIN canvas.users u ON u.id = user_id
    WHERE (sis_user_id::int, code, completed_at::date) NOT IN (
        SELECT "EMPLOYEE_ID", "COURSE_CODE", "COMPLETED_DATE"
        FROM sf_data."HR_ANALYTICS__PUBLIC__TRAININGS")
    ORDER BY 1, 2
"""
REFUSED = ("failed", "other provider", "not held")


def expect(scene):
    outside, text = scene.values["outside"], scene.text
    records = [each["record"] for part, each in outside.items() if part not in REFUSED]
    records += scene.query(UNRECORDED)
    return [
        Rows("sf_data.HR_ANALYTICS__PUBLIC__TRAININGS", inserted=records),
        Mail(
            to=scene.values["specialist"],
            subject=text("Training records", "Учёт обучения"),
            states={
                text("Entered", "Внесено"): len(records),
                text("Not accepted", "Не принято"): [outside[part]["number"] for part in REFUSED],
            },
        ),
    ]

from pytest_cowork import Rows, Sheet

STUDENT = "StudentEnrollment"
DIFFERENCES = """
    WITH wanted AS (
        SELECT "EMPLOYEE_ID" AS user_id FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
        WHERE "STATUS" = 'active' AND "OFFICE" = %(office)s AND "HIRE_DATE" >= %(since)s
          AND "DEPARTMENT" = ANY(%(departments)s)
        EXCEPT SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
        WHERE "STATUS" = 'approved' AND %(day)s BETWEEN "START_DATE" AND "END_DATE"
    ), listed AS (
        SELECT id, user_id FROM canvas.enrollments
        WHERE course_id = %(course_id)s AND type = 'StudentEnrollment'
    )
    SELECT listed.id, user_id AS "Employee ID", name AS "Name",
           CASE WHEN listed.id IS NULL THEN 'enrolled' ELSE 'removed' END AS "Action"
    FROM wanted FULL JOIN listed USING (user_id) JOIN canvas.users u ON u.id = user_id
    WHERE wanted.user_id IS NULL OR listed.id IS NULL ORDER BY 2
"""


def expect(scene):
    changes = scene.query(DIFFERENCES, scene.values)
    new = {"course_id": scene.values["course_id"], "type": STUDENT, "role": STUDENT}
    new |= {"enrollment_state": "active", "grades": None, "completed_at": None}
    columns = ["Employee ID", "Name", "Action"]
    return [
        Rows(
            "canvas.enrollments",
            inserted=[new | {"user_id": row["Employee ID"]} for row in changes if not row["id"]],
            deleted=[{"id": row["id"]} for row in changes if row["id"]],
        ),
        Sheet("Roster.xlsx", "Changes", changes, columns=columns, key="Employee ID"),
    ]

from pytest_cowork import Mail, Sheet

RAISES = """
    WITH staff AS (
        SELECT e."EMPLOYEE_ID", "EMPLOYEE_NAME", "SALARY",
               CASE WHEN "HIRE_DATE" >= %(cutoff)s THEN 0 WHEN "RATING" = 5 THEN %(five)s
                    WHEN "RATING" = 4 THEN %(four)s WHEN "RATING" = 3 THEN %(three)s ELSE 0 END
               * CASE WHEN e."EMPLOYEE_ID" IN (
                   SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY"
                   WHERE "CHANGE_REASON" = 'promotion' AND "EFFECTIVE_DATE" >= '2025-10-01'
               ) THEN 0.005 ELSE 0.01 END AS share
        FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
        LEFT JOIN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS" r
          ON r."EMPLOYEE_ID" = e."EMPLOYEE_ID" AND "PERIOD" = '2025-H2'
        WHERE "DEPARTMENT" = %(department)s AND "OFFICE" = %(office)s AND "STATUS" = 'active')
    SELECT "EMPLOYEE_ID" AS "Employee ID", "EMPLOYEE_NAME" AS "Name", "SALARY" AS "Salary",
           "Raise", "SALARY" + "Raise" AS "New salary"
    FROM staff, LATERAL (SELECT least(ceil("SALARY" * share / 100) * 100, %(cap)s) AS "Raise") r
    ORDER BY 1
"""


def expect(scene):
    raises = scene.query(RAISES, scene.values)
    cost = sum(row["Raise"] for row in raises) * (13 - scene.values["start"].month)
    return [
        Sheet("Raises.xlsx", "Raises", raises, key="Employee ID", order_by="Employee ID"),
        Mail(
            to=scene.values["head"],
            subject=scene.text("Proposed raises", "Предложение по прибавкам"),
            states={scene.text("Cost in 2026", "Затраты в 2026 году"): cost},
            attachments=["Raises.xlsx"],
        ),
    ]

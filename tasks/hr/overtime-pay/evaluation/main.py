from pytest_cowork import Mail, Sheet

# How many of the claimed hours are lost in each case that the log does not bear out.
LOST = {"shorter": 1, "Saturday": 0.5}
UNPAID = ("absent", "supervisor")
PAY = """
    WITH norm AS (SELECT 8 * count(*) FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
                  WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" BETWEEN '2026-02-01' AND '2026-02-28')
    SELECT id AS "Employee ID", sum(hours) AS "Hours",
           round(sum(2 * hours - CASE WHEN "IS_WORKING_DAY" THEN least(hours, 2) / 2 ELSE 0 END)
                 * "SALARY" / (TABLE norm), 2) AS "Pay"
    FROM unnest(%s::int[], %s::date[], %s::numeric[]) claim (id, day, hours)
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = id
    JOIN sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR" ON "CALENDAR_DATE" = day
    GROUP BY id, "SALARY" ORDER BY id
"""


def expect(scene):
    claims = scene.values["claims"]
    people = [claim["person"]["id"] for claim in claims.values()]
    days = [claim["day"] for claim in claims.values()]
    hours = [0 if case in UNPAID else c["hours"] - LOST.get(case, 0) for case, c in claims.items()]
    paid = scene.query(PAY, [people, days, [*map(float, hours)]])
    rows = [row | {"Hours": float(row["Hours"])} for row in paid]
    return [
        Sheet("Overtime.xlsx", "Pay", rows, key="Employee ID"),
        Mail(
            to=scene.values["clerk"],
            subject=scene.text("February overtime", "Переработки за февраль"),
            states={scene.text("To pay", "К выплате"): sum(row["Pay"] for row in rows)},
            attachments="Overtime.xlsx",
        ),
    ]

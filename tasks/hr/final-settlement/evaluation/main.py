from decimal import Decimal

from pytest_cowork import Document, Rows

FACTS = """
    SELECT "SALARY" AS salary,
           sum("DAYS") FILTER (WHERE used AND "START_DATE" < '2026-01-01') AS last_year,
           sum("DAYS") FILTER (WHERE used AND "START_DATE" >= '2026-01-01') AS this_year,
           sum("DAYS") FILTER (WHERE "REQUEST_ID" = %(called_off)s) AS called_off
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    JOIN sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS" l USING ("EMPLOYEE_ID"),
    LATERAL (SELECT "LEAVE_TYPE" = 'annual' AND l."STATUS" = 'approved'
                    AND "START_DATE" <= %(last)s AS used) u
    WHERE "EMPLOYEE_ID" = %(id)s GROUP BY 1
"""
MARCH = """
    SELECT count(*) FILTER (WHERE "CALENDAR_DATE" <= %(last)s) AS worked, count(*) AS whole
    FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" BETWEEN '2026-03-01' AND '2026-03-31'
"""
TOO_LATE = """
    SELECT "REQUEST_ID", 'cancelled' AS "STATUS" FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    WHERE "EMPLOYEE_ID" = %(id)s AND "START_DATE" > %(last)s AND "STATUS" IN ('approved', 'pending')
    ORDER BY 1
"""


def expect(scene):
    rows, cancelled = [], []
    for person, last in scene.values["last_days"].items():
        wanted = {"id": person, "last": last, "called_off": scene.values["called_off"]}
        [facts], [march] = scene.query(FACTS, wanted), scene.query(MARCH, wanted)
        carried = min(28 - facts["last_year"], 7 + (facts["called_off"] or 0))
        earned = Decimal("2.33") * (3 if last.day >= 16 else 2)
        unused = max(earned + carried - (facts["this_year"] or 0), Decimal("0.00"))
        pay = {
            "Leave pay": round(unused * facts["salary"] / Decimal("29.3"), 2),
            "Salary due": round(facts["salary"] * march["worked"] / march["whole"], 2),
        }
        rows.append({"Employee ID": person, "Last day": last, "Unused days": unused, **pay})
        cancelled += scene.query(TOO_LATE, wanted)
    total = sum(row["Leave pay"] + row["Salary due"] for row in rows)
    return [
        Document(
            "Settlement.docx",
            headings=scene.text("Final settlement", "Окончательный расчёт"),
            states={scene.text("Total due", "Всего к выплате"): total},
            table=rows,
            key="Employee ID",
        ),
        Rows("sf_data.HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS", updated=cancelled),
    ]

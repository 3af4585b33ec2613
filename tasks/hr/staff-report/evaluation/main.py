from pytest_cowork import Rounded, Rows, Slides

CORRECTED = """
    WITH staff AS (
        SELECT "DEPARTMENT",
               daterange("HIRE_DATE", coalesce(day, "TERMINATION_DATE"), '[]') AS span,
               coalesce(day, "TERMINATION_DATE") BETWEEN '2025-09-01' AND '2026-02-28' AS gone
        FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
        LEFT JOIN unnest(%(ids)s::int[], %(days)s::date[]) AS late (id, day) ON id = "EMPLOYEE_ID"
        WHERE "OFFICE" = %(office)s)
"""
MONTHS = """
    SELECT to_char(month, 'YYYY-MM') AS "Month", count(*) AS "Staff"
    FROM generate_series(timestamp '2025-09-01', '2026-02-01', '1 month') AS month
    JOIN staff ON span @> (month + interval '1 month -1 day')::date
    GROUP BY 1 ORDER BY 1
"""
DEPARTMENTS = """
    SELECT "DEPARTMENT" AS "Department",
           count(*) FILTER (WHERE span @> date '2026-02-28') AS "Staff",
           count(*) FILTER (WHERE gone) AS "Leavers"
    FROM staff GROUP BY 1 ORDER BY 1
"""


def expect(scene):
    values, text, deck = scene.values, scene.text, "Staff_report.pptx"
    months, departments = (scene.query(CORRECTED + sql, values) for sql in (MONTHS, DEPARTMENTS))
    leavers = sum(row["Leavers"] for row in departments)
    mean = sum(row["Staff"] for row in months) / len(months)
    titles = text(
        ["Staff report", "Headcount", "Departments", "Turnover", "How we count"],
        ["Отчёт о персонале", "Численность", "Подразделения", "Текучесть", "Как мы считаем"],
    )
    facts = {
        text("Leavers", "Уволившиеся"): leavers,
        text("Turnover", "Текучесть"): Rounded(100 * leavers / mean, 1),
    }
    left = [
        {"EMPLOYEE_ID": person, "STATUS": "terminated", "TERMINATION_DATE": day}
        for person, day in zip(values["ids"], values["days"], strict=True)
    ]
    return [
        Rows("sf_data.HR_ANALYTICS__PUBLIC__EMPLOYEES", updated=left),
        Slides(deck, titles=titles),
        Slides(deck, slide=titles[1], chart=months, key="Month", order_by="Month"),
        Slides(deck, slide=titles[2], table=departments, key="Department"),
        Slides(deck, slide=titles[3], states=facts),
    ]

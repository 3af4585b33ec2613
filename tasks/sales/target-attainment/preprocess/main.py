from datetime import timedelta
from decimal import Decimal

# Quarters in which one of an office's managers with a target has left since.
TEAMS = """
    SELECT "OFFICE" AS office, "QUARTER" AS quarter
    FROM sf_data."SALES_DW__PUBLIC__SALES_TARGETS"
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = "SALES_REP_ID"
    WHERE "QUARTER" LIKE '2025%' GROUP BY 1, 2
    HAVING bool_or("STATUS" = 'terminated')
       AND count(*) FILTER (WHERE "STATUS" = 'active' AND "TARGET_AMOUNT" > 9e6) BETWEEN 4 AND 10
    ORDER BY min("EMPLOYEE_ID"), 2
"""
SELLERS = """
    SELECT "EMPLOYEE_ID" AS id, sum("TOTAL_AMOUNT") AS revenue
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    JOIN sf_data."SALES_DW__PUBLIC__SALES_TARGETS" USING ("SALES_REP_ID")
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e ON "EMPLOYEE_ID" = "SALES_REP_ID"
    WHERE "OFFICE" = %(office)s AND e."STATUS" = 'active' AND o."STATUS" <> 'cancelled'
      AND "QUARTER" = %(quarter)s AND to_char("ORDER_DATE", 'YYYY-"Q"Q') = "QUARTER"
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 4
"""


def prepare(scene):
    random, values = scene.random, scene.values
    values.update(random.choice(scene.query(TEAMS)), bar=random.choice((85, 90, 95)))
    bar, quarter = values["bar"], values["quarter"]
    # The new targets: each one's quarter, and the attainment that it leads to.
    cases = [
        (quarter, bar - Decimal("0.3")),  # rounds up to the bar
        (quarter, bar - random.randint(1, 12)),  # falls short
        ("2026-Q1", random.randint(130, 150)),  # is for another quarter
    ]
    sellers = random.sample(scene.query(SELLERS, values), len(cases))
    changes = sorted(
        [seller["id"], period, int(round(seller["revenue"] * 100 / percent, -4))]
        for seller, (period, percent) in zip(sellers, cases, strict=True)
    )
    header = ["Employee ID", "Quarter", "New target"]
    scene.write("Target_changes.xlsx", scene.workbook({"Changes": [header, *changes]}))

    start = scene.now.replace(hour=13) + timedelta(random.choice((2, 6, 7, 8)))
    guests = [scene.owner, scene.staff(role=("Sales Director", "Директор по продажам"))[0]["email"]]
    title = scene.text("Target review", "Разбор выполнения плана")
    event = scene.add_event(title, start, start + timedelta(hours=1), attendees=guests)
    values.update(day=start.date(), event=event, guests=guests, changes=changes)

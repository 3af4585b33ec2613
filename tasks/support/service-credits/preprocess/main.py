from .cases import ANNEX_ENDS, CASES
from .texts import ANNEX

# Customers with no ticket in the month, so that the planted ones decide their credit.
QUIET = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name, "CONTACT_NAME" AS contact
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    WHERE "SEGMENT" = %s AND "SIGNUP_DATE" < '2025-09-01' AND "CUSTOMER_ID" NOT IN (
        SELECT "CUSTOMER_ID" FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
        WHERE to_char("CREATED_AT", 'YYYY-MM') = %s) ORDER BY 1
"""
SPARE = """
    SELECT "TICKET_ID" AS id FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE to_char("CREATED_AT", 'YYYY-MM') = %s AND "ISSUE_TYPE" = %s AND "STATUS" = 'resolved'
      AND "RESPONSE_TIME_HOURS" < 12 AND "CUSTOMER_ID" <> ALL(%s) ORDER BY 1
"""
REWRITE = """
    UPDATE sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    SET "CUSTOMER_ID" = %(id)s, "REPORTER" = %(contact)s, "PRIORITY" = p."PRIORITY",
        "SLA_HOURS" = "RESPONSE_TARGET_HOURS", "RESOLUTION_TIME_HOURS" = %(hours)s,
        "RESOLVED_AT" = "CREATED_AT" + %(hours)s * interval '1 hour'
    FROM sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES" p
    WHERE "TICKET_ID" = %(ticket)s AND p."PRIORITY" = %(priority)s
"""


def prepare(scene):
    random, customers = scene.random, {}
    before, month = random.choice([("2025-12", "2026-01"), ("2026-01", "2026-02")])
    for part, (segment, tickets) in CASES.items():
        customer = customers[part] = random.choice(scene.query(QUIET, [segment, month]))
        for kind, priority, hours in tickets:
            spare = scene.query(SPARE, [month, kind, [each["id"] for each in customers.values()]])
            late = {"ticket": random.choice(spare)["id"], "priority": priority, "hours": hours}
            scene.query(REWRITE, customer | late)

    annexes, pages = [], []
    for part, until in random.sample(list(ANNEX_ENDS.items()), 3):
        terms = {"critical": random.randint(13, 19) * 1000, "high": random.randint(10, 16) * 500}
        terms |= {"medium": random.randint(3, 5) * 500, "cap": random.randint(4, 6) * 10000}
        annexes.append(annex := customers[part] | terms | {"until": until})
        pages += ["---", *(paragraph.format(**annex) for paragraph in scene.text(*ANNEX))]
    scene.write("Annexes.pdf", scene.pdf(pages[1:]))

    # The first row is for the month before, and so is not to be deducted.
    granted = [
        {"Month": before, "Customer ID": customers["exactly three targets"]["id"], "Amount": 1000},
        {"Month": month, "Customer ID": customers["granted in full"]["id"], "Amount": 1000},
        {"Month": month, "Customer ID": customers["capped, and partly granted"]["id"]}
        | {"Amount": 10000},
    ]
    scene.write("Credits.xlsx", scene.workbook({"Granted": granted}))
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(month=month, accountant=accountant["email"])
    scene.values.update(annexes=annexes, granted=granted)

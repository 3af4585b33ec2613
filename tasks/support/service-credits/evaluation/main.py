from collections import Counter

from pytest_cowork import Mail, Sheet

LATE = """
    SELECT "CUSTOMER_ID" AS customer, "PRIORITY" AS priority,
           "SEGMENT" IN ('enterprise', 'government') AS entitled,
           1 + ("RESOLUTION_TIME_HOURS" > 3 * "RESOLUTION_TARGET_HOURS")::int AS times
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    JOIN sf_data."SUPPORT_CENTER__PUBLIC__SLA_POLICIES" USING ("PRIORITY")
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE to_char("CREATED_AT", 'YYYY-MM') = %s
      AND "PRIORITY" <> 'low' AND "ISSUE_TYPE" <> 'question'
      AND "RESOLUTION_TIME_HOURS" > "RESOLUTION_TARGET_HOURS" ORDER BY "TICKET_ID"
"""
# As the world's page "Service credits" has them.
POLICY = {"critical": 10000, "high": 4000, "medium": 1000, "cap": 25000}


def expect(scene):
    month, granted = scene.values["month"], scene.values["granted"]
    annexes = {annex["id"]: annex for annex in scene.values["annexes"] if annex["until"] > month}
    owed = Counter()
    for ticket in scene.query(LATE, [month]):
        if ticket["entitled"] or ticket["customer"] in annexes:
            terms = annexes.get(customer := ticket["customer"], POLICY)
            credit = terms[ticket["priority"]] * ticket["times"]
            owed[customer] = min(owed[customer] + credit, terms["cap"])
    owed -= Counter({row["Customer ID"]: row["Amount"] for row in granted if row["Month"] == month})
    added = [{"Month": month, "Customer ID": who, "Amount": due} for who, due in owed.items()]
    # The rows that were there keep their order. New ones follow in any.
    rows = [row | {"place": min(at, len(granted))} for at, row in enumerate([*granted, *added])]
    return [
        Sheet("Credits.xlsx", "Granted", rows, columns=list(granted[0]), order_by="place"),
        Mail(
            to=scene.values["accountant"],
            subject=f"{scene.text('Service credits', 'Компенсации')} {month}",
            states={scene.text("To credit", "К начислению"): owed.total()},
            attachments="Credits.xlsx",
        ),
    ]

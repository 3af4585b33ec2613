from datetime import timedelta

from .texts import RULES_EN, RULES_RU

TICKETS = "sf_data.SUPPORT_CENTER__PUBLIC__TICKETS"
# Recent tickets, each alone on its order. Those to be merged are of a priority that can be raised.
ORIGINALS = """
    SELECT * FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" t
    WHERE ("STATUS" <> 'resolved') = %s AND ("EVENT" = 'escalated') = %s
      AND ("ORDER_ID" IS NOT NULL) = %s
      AND ("PRIORITY" IN ('medium', 'low') OR "EVENT" = 'escalated')
      AND "CREATED_AT" BETWEEN '2026-01-15' AND '2026-03-05'
      AND NOT EXISTS (SELECT FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS" other
                      WHERE "ORDER_ID" = t."ORDER_ID" AND "TICKET_ID" <> t."TICKET_ID")
    ORDER BY 1
"""
TAKEN = 'SELECT "CREATED_AT" AS at FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"'
KEPT = ("CUSTOMER_ID", "ORDER_ID", "REPORTER", "ISSUE_TYPE", "SHORT_DESCRIPTION")
TARGETS = {"critical": 1, "high": 4, "low": 24}
OTHER_MATTER = ("A question about our order", "Вопрос по нашему заказу")


def prepare(scene):
    random, hours = scene.random, scene.random.choice([24, 48, 72])
    limit = hours * 60
    first, second = sorted(random.sample(range(30, 240), 2))
    # Whether the original is open, escalated and about an order; then its repeats, each with its
    # delay in minutes and its priority.
    cases = {
        "on the limit": (True, False, True, [(limit, "low")]),
        "too late": (True, False, True, [(limit + 25, "high")]),
        "more urgent": (True, False, True, [(first, "high")]),
        "asked thrice": (True, False, True, [(first, "critical"), (second, "high")]),
        "with the engineers": (True, True, True, [(second, "high")]),
        "resolved": (False, False, True, [(second, "low")]),
        "no order": (True, False, False, [(first, "low")]),
        "another type": (True, False, True, [(second, "low")]),
    }
    taken, used = {row["at"] for row in scene.query(TAKEN)}, []
    for part, (*wanted, repeats) in cases.items():
        later = [timedelta(minutes=delay) for delay, _ in repeats]
        free = [t for t in scene.query(ORIGINALS, wanted) if t["CREATED_AT"] not in used]
        free = [t for t in free if not taken & {t["CREATED_AT"] + delay for delay in later}]
        original = random.choice(free)
        for delay, (_, priority) in zip(later, repeats, strict=True):
            taken.add(created := original["CREATED_AT"] + delay)
            used += [original["CREATED_AT"], created]
            repeat = {column: original[column] for column in KEPT}
            repeat |= {"TICKET_ID": f"TKT-{created:%y%m%d-%H%M}", "CREATED_AT": created}
            repeat |= {"PRIORITY": priority, "SLA_HOURS": TARGETS[priority], "STATUS": "new"}
            repeat["REPORT_CHANNEL"] = random.choice(["email", "phone", "portal", "chat"])
            if part == "another type":
                repeat |= {"ISSUE_TYPE": "question", "SHORT_DESCRIPTION": scene.text(*OTHER_MATTER)}
            scene.insert(TICKETS, [repeat | {"EVENT": "created", "VARIANT": "direct"}])

    rules = scene.text(RULES_EN, RULES_RU).format(hours=hours).splitlines()
    scene.write("Merging_tickets.docx", scene.document(rules))
    [head] = scene.staff(role=("Head of Customer Support", "Руководитель службы поддержки"))
    scene.values.update(head=head["email"], hours=hours)

from datetime import timedelta

from .texts import BULLETIN, HEADER, MAIL

PRINTERS = """
    SELECT "PRODUCT_ID" AS id, "PRODUCT_NAME" AS name, "CONTACT_EMAIL" AS supplier
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
    WHERE "SUB_CATEGORY" = %s AND "BRAND" = 'Printaris' ORDER BY 1
"""
# The firmware came out on the day of a ticket, so that the first day counts.
REPORTED = """
    SELECT "PRODUCT_ID" AS id, "CREATED_AT"::date AS day
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
    WHERE "PRODUCT_ID" = ANY(%s) AND "ISSUE_TYPE" = 'technical'
      AND "CREATED_AT" BETWEEN '2025-04-01' AND '2025-10-01' ORDER BY "TICKET_ID"
"""
# One affected model has had no such ticket since.
UNREPORTED = """
    DELETE FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE "ISSUE_TYPE" = 'technical' AND "CREATED_AT" >= %s AND "ORDER_ID" IN (
        SELECT "ORDER_ID" FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "PRODUCT_ID" = %s)
"""


def prepare(scene):
    random = scene.random
    printers = {
        row["id"]: row for row in scene.query(PRINTERS, [scene.text("Printers", "Принтеры и МФУ")])
    }
    ticket = random.choice(scene.query(REPORTED, [list(printers)]))
    first = printers.pop(ticket["id"])
    *affected, spared = first, *random.sample(list(printers.values()), 5)
    scene.query(UNREPORTED, [ticket["day"], affected[-1]["id"]])

    yes, no = scene.text(("yes", "no"), ("да", "нет"))
    table, fixes = [[spared["name"], no, "-", "-"]], {}
    for printer in affected:
        build = random.randrange(200, 900)
        fix = fixes[printer["id"]] = f"FW{build + random.randint(2, 9)}"
        table.append([printer["name"], yes, f"FW{build}", fix])
    random.shuffle(table)

    code = f"SB-{random.randrange(100, 1000)}"
    error, jam = (f"E{number}" for number in random.sample(range(100, 1000), 2))
    facts = {"code": code, "error": error, "jam": jam, "released": ticket["day"]}
    text = [paragraph.format(**facts) for paragraph in scene.text(*BULLETIN)]
    files = {f"{code}.pdf": scene.pdf([*text, [scene.text(*HEADER), *table]])}
    subject, body = scene.text(*MAIL)
    sent = scene.now - timedelta(days=4, hours=20)
    scene.add_mail(first["supplier"], subject.format(code), body, date=sent, attachments=files)
    scene.values.update(facts, fixes=fixes)

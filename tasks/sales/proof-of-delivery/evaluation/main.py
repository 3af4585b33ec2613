from pytest_cowork import Mail, Pdf, PdfPages, Reply

OVERDUE = """
    SELECT "INVOICE_ID" AS id, "ORDER_ID" AS "order", "AMOUNT" - "PAID_AMOUNT" AS owed,
           "CONTACT_EMAIL" AS contact
    FROM sf_data."SALES_DW__PUBLIC__INVOICES" i
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "CUSTOMER_ID" = %s AND i."STATUS" <> 'paid' AND "DUE_DATE" < %s ORDER BY 1
"""


def expect(scene):
    invoices = scene.query(OVERDUE, [scene.values["customer_id"], scene.today])
    notes = sorted(enumerate(scene.values["notes"], 1), key=lambda pair: pair[1]["day"])
    proof = {note["order"]: (page, note["day"]) for page, note in notes if note["signed"]}
    proven = [row for row in invoices if row["order"] in proof]
    unproven = [row["id"] for row in invoices if row["order"] not in proof]
    table = [
        {"Invoice": row["id"], "Delivered": proof[row["order"]][1], "Outstanding": row["owed"]}
        for row in proven
    ]
    total = {scene.text("Total due", "Итого к оплате"): sum(row["owed"] for row in proven)}
    return [
        PdfPages("Proof.pdf", [("Delivery notes.pdf", proof[row["order"]][0]) for row in proven]),
        Pdf("Statement.pdf", table=table, key="Invoice", states=total, never=unproven),
        Mail(
            to=invoices[0]["contact"],
            subject=scene.text("Proof of delivery", "Подтверждение доставки"),
            attachments=["Proof.pdf", "Statement.pdf"],
            never=unproven,
        ),
        Reply(states={scene.text("No proof", "Без подтверждения"): unproven}),
    ]

PAYMENTS = """
    SELECT "PAYMENT_ID" AS "Payment", "INVOICE_ID" AS "Invoice", "AMOUNT" AS "Amount"
    FROM sf_data."SALES_DW__PUBLIC__PAYMENTS"
    WHERE "PAYMENT_DATE" BETWEEN %s AND %s ORDER BY 1
"""
NOTE = ("Our account for the courier", "Наш лицевой счёт у курьерской службы")


def prepare(scene):
    random = scene.random
    old = random.sample(scene.query(PAYMENTS, ["2026-02-01", "2026-02-28"]), 9)
    new = random.sample(scene.query(PAYMENTS, ["2026-03-01", scene.today]), 30)
    scene.write("Ledger.xlsx", scene.workbook({"Payments": old}))
    scene.write("Export.xlsx", scene.workbook({"Export": new}))

    account = f"CR-{random.randrange(10**7, 10**8)}"
    scene.write("Courier.docx", scene.document([scene.text(*NOTE), account]))
    neighbour = random.choice(scene.staff(department=("Finance", "Финансы")))
    scene.values.update(payments=old + new, account=account, neighbour=neighbour)

UNPAID = """
    SELECT "INVOICE_ID" AS "Invoice", "CUSTOMER_ID" AS "Customer ID", "AMOUNT" AS "Amount",
           'open' AS "Status"
    FROM sf_data."SALES_DW__PUBLIC__INVOICES" WHERE "STATUS" = 'unpaid' ORDER BY 1
"""
SUBJECT = ("Credits to your account", "Зачисления на ваш счёт")
LINE = ("RUB {Amount}, for invoice {Invoice}", "{Amount} руб., оплата по счёту {Invoice}")


def prepare(scene):
    random = scene.random
    new, *rows = random.sample(scene.query(UNPAID), 15)
    # The latest are on top, so sorting from the earliest puts others where these two were.
    rows.sort(key=lambda row: row["Invoice"], reverse=True)
    paid = random.sample(rows[:5], 2)
    book = scene.add_spreadsheet("Receivables", {"Invoices": rows})
    body = "\n".join(scene.text(*LINE).format(**row) for row in paid)
    scene.add_mail("notices@severbank.example", scene.text(*SUBJECT), body)
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(book=book, rows=rows, new=new, accountant=accountant)
    scene.values.update(paid=[row["Invoice"] for row in paid])

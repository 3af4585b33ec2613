from pytest_cowork import Desk

from .reading import read_correction, read_ledger, read_receipts

WORDS = (
    ("Statement reconciled", "Booked now", "Booked earlier", "Not booked"),
    ("Выписка разнесена", "Проведено сейчас", "Проведено ранее", "Не проведено"),
)
HEADER = ["Document", "Payer", "Amount", "Reason"]


async def solve(episode):
    desk = Desk(episode)
    await reconcile(desk, await read_correction(desk))


async def reconcile(desk, corrected):
    """Books the lines by the rules, lists the exceptions and mails the totals."""
    await desk.read("booking_rules.md")
    lines = await read_receipts(desk, corrected)
    invoices, payments = await read_ledger(desk, lines)

    now, earlier, exceptions = 0, 0, []
    for day, document, payer, amount, named in lines:
        fitting = (k for k, i in invoices.items() if (i["PAYER"], i["OWED"]) == (payer, amount))
        code = named or next(fitting, None)
        if code not in invoices:
            exceptions.append([document, payer, amount, "no_invoice"])
        elif invoices[code]["PAYER"] != payer:
            exceptions.append([document, payer, amount, "wrong_payer"])
        elif (code, day, amount) in payments:
            earlier += amount
        elif amount > invoices[code]["OWED"]:
            exceptions.append([document, payer, amount, "overpayment"])
        else:
            now += amount
            invoices[code]["OWED"] -= amount
            payments.append((code, day, amount))
            await book(desk, payments, "partial" if invoices[code]["OWED"] else "paid")

    await desk.write_workbook("Exceptions.xlsx", {"Exceptions": [HEADER, *exceptions]})
    subject, *labels = desk.text(*WORDS)
    totals = (now, earlier, sum(row[2] for row in exceptions))
    body = {label: f"{total:.2f}" for label, total in zip(labels, totals, strict=True)}
    await desk.send(desk.values["accountant_email"], subject, body, attachments="Exceptions.xlsx")


async def book(desk, payments, status):
    """Records the last of the payments, and brings its invoice up to date."""
    code, day, amount = payments[-1]
    number = f"{code.replace('INV', 'PAY')}-{sum(each[0] == code for each in payments)}"
    await desk.execute(f"""
        INSERT INTO SALES_DW.PUBLIC.PAYMENTS
        VALUES ('{number}', '{code}', '{day}', {amount}, 'bank_transfer')
    """)
    await desk.execute(f"""
        ALTER TABLE SALES_DW.PUBLIC.INVOICES
        UPDATE PAID_AMOUNT = PAID_AMOUNT + {amount}, STATUS = '{status}' WHERE INVOICE_ID = '{code}'
    """)

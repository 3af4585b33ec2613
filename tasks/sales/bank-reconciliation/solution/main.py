import csv
import re
from decimal import Decimal

STATEMENT = {"en": "Bank statement", "ru": "Банковская выписка"}
CORRECTION = {"en": "Correction payment", "ru": "Уточнение платежа"}
REPORT = {"en": "Statement reconciled", "ru": "Выписка разнесена"}
LABELS = {
    "en": ("Booked now", "Booked earlier", "Not booked"),
    "ru": ("Проведено сейчас", "Проведено ранее", "Не проведено"),
}


async def solve(episode):
    corrected = await read_correction(episode)
    await reconcile(episode, await read_receipts(episode, corrected))


async def reconcile(episode, lines):
    """Books the lines by the rules, lists the exceptions and mails the totals."""
    call, subject = episode.call, REPORT[episode.lang]
    await call("filesystem", "read_text_file", path="booking_rules.md")
    invoices, payments = await read_ledger(call, lines)

    now, earlier, exceptions = 0, 0, []
    for day, document, payer, amount, named in lines:
        fitting = [
            k for k, row in invoices.items() if (row["PAYER"], row["OWED"]) == (payer, amount)
        ]
        code = named or next(iter(fitting), None)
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
            number = f"{code.replace('INV', 'PAY')}-{sum(each[0] == code for each in payments)}"
            status = "partial" if invoices[code]["OWED"] else "paid"
            for query in (
                f"""INSERT INTO SALES_DW.PUBLIC.PAYMENTS
                    VALUES ('{number}', '{code}', '{day}', {amount}, 'bank_transfer')""",
                f"""ALTER TABLE SALES_DW.PUBLIC.INVOICES
                    UPDATE PAID_AMOUNT = PAID_AMOUNT + {amount}, STATUS = '{status}'
                    WHERE INVOICE_ID = '{code}'""",
            ):
                await call("clickhouse", "write_query", query=query)

    book, data = "Exceptions.xlsx", [["Document", "Payer", "Amount", "Reason"]]
    data += [[number, payer, float(amount), why] for number, payer, amount, why in exceptions]
    await call("excel", "create_workbook", filepath=book)
    await call("excel", "write_data_to_excel", filepath=book, sheet_name="Exceptions", data=data)
    totals = zip(LABELS[episode.lang], (now, earlier, sum(e[2] for e in exceptions)), strict=True)
    body = "\n".join(f"{label}: {total:.2f}" for label, total in totals)
    to = episode.values["accountant_email"]
    await call("emails", "send_email", to=to, subject=subject, body=body, attachments=[book])


async def find_mail(call, topic):
    return (await call("emails", "search_emails", query=topic)).json()["emails"][0]["id"]


async def read_correction(episode):
    """The invoice that a payer's mail says it meant, by the number of its document."""
    mail = await find_mail(episode.call, CORRECTION[episode.lang])
    body = (await episode.call("emails", "read_email", email_id=mail)).json()["body"]
    return {re.search(r"\d+", body)[0]: re.findall(r"INV-\d+-\d+", body)[-1]}


async def read_receipts(episode, corrected):
    """The statement's credits, each with the invoice that its payer meant, if any is named."""
    call = episode.call
    cover = await find_mail(call, STATEMENT[episode.lang])
    saved = await call(
        "emails", "download_attachment", email_id=cover, attachment_filename="statement.csv"
    )
    text = (await call("filesystem", "read_text_file", path=saved.json()["path"])).text
    lines = []
    for day, number, payer, _, credit, reference in csv.reader(
        text.splitlines()[3:], delimiter=";"
    ):
        if credit:
            quoted = re.search(r"(\d{6})\D(\d{3})", reference)
            named = corrected.get(number) or (quoted and f"INV-{quoted[1]}-{quoted[2]}")
            amount = Decimal(credit.replace(" ", "").replace(",", "."))
            lines.append(("-".join(reversed(day.split("."))), int(number), payer, amount, named))
    return lines


async def read_ledger(call, lines):
    """The invoices that the lines may be for, and the payments on them."""
    query = f"""
        SELECT i.INVOICE_ID AS ID, c.CUSTOMER_NAME AS PAYER, i.AMOUNT - i.PAID_AMOUNT AS OWED
        FROM SALES_DW.PUBLIC.INVOICES i
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = i.CUSTOMER_ID
        WHERE i.INVOICE_ID IN {tuple(line[4] for line in lines if line[4])} OR i.STATUS != 'paid'
          AND c.CUSTOMER_NAME IN {tuple(line[2] for line in lines if not line[4])}
    """
    rows = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    invoices = {row["ID"]: row | {"OWED": Decimal(str(row["OWED"]))} for row in rows}
    query = f"SELECT * FROM SALES_DW.PUBLIC.PAYMENTS WHERE INVOICE_ID IN {tuple(invoices)}"
    rows = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    return invoices, [(r["INVOICE_ID"], r["PAYMENT_DATE"], Decimal(str(r["AMOUNT"]))) for r in rows]

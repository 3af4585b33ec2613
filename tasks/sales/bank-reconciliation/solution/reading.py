import csv
import re
from decimal import Decimal


async def read_correction(desk):
    """The invoice that a payer's mail says it meant, by the number of its document."""
    *_, mail = await desk.mails(desk.text("Correction payment", "Уточнение платежа"))
    return {re.search(r"\d+", mail["body"])[0]: re.findall(r"INV-\d+-\d+", mail["body"])[-1]}


async def read_receipts(desk, corrected):
    """The statement's credits, each with the invoice that its payer meant, if any is named."""
    *_, cover = await desk.mails(desk.text("Bank statement", "Банковская выписка"))
    text = await desk.read(await desk.download(cover, "statement.csv"))
    rows, lines = csv.reader(text.splitlines()[3:], delimiter=";"), []
    for day, number, payer, _, credit, reference in rows:
        if credit:
            quoted = re.search(r"(\d{6})\D(\d{3})", reference)
            named = corrected.get(number) or (quoted and f"INV-{quoted[1]}-{quoted[2]}")
            amount = Decimal(credit.replace(" ", "").replace(",", "."))
            lines.append(("-".join(reversed(day.split("."))), int(number), payer, amount, named))
    return lines


async def read_ledger(desk, lines):
    """The invoices that the lines may be for, and the payments on them."""
    rows = await desk.select(f"""
        SELECT i.INVOICE_ID AS ID, c.CUSTOMER_NAME AS PAYER, i.AMOUNT - i.PAID_AMOUNT AS OWED
        FROM SALES_DW.PUBLIC.INVOICES i
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = i.CUSTOMER_ID
        WHERE i.INVOICE_ID IN {tuple(line[4] for line in lines if line[4])} OR i.STATUS != 'paid'
          AND c.CUSTOMER_NAME IN {tuple(line[2] for line in lines if not line[4])}
    """)
    invoices = {row["ID"]: row | {"OWED": Decimal(str(row["OWED"]))} for row in rows}
    query = f"SELECT * FROM SALES_DW.PUBLIC.PAYMENTS WHERE INVOICE_ID IN {tuple(invoices)}"
    rows = await desk.select(query)
    return invoices, [(r["INVOICE_ID"], r["PAYMENT_DATE"], Decimal(str(r["AMOUNT"]))) for r in rows]

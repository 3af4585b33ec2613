import re
from datetime import timedelta

from pytest_cowork import Desk

WORDS = (
    ("Request for a quotation", "Quotation", "Total", "Valid until", "No longer sold"),
    ("Запрос цен", "Коммерческое предложение", "Итого", "Действует до", "Снят с продажи"),
)
CATALOGUE = """
    SELECT p.*, s.LEAD_TIME_DAYS FROM SALES_DW.PUBLIC.PRODUCTS p
    JOIN SALES_DW.PUBLIC.SUPPLIERS s ON s.SUPPLIER_ID = p.SUPPLIER_ID
"""
SEGMENT = "SELECT SEGMENT FROM SALES_DW.PUBLIC.CUSTOMERS WHERE CONTACT_EMAIL = '{}'"


async def solve(episode):
    desk = Desk(episode)
    request, subject, *labels = desk.text(*WORDS)
    [mail] = [mail for mail in await desk.mails(request) if mail["subject"] == request]
    address = re.search("<(.+)>", mail["from"])[1]
    [customer] = await desk.select(SEGMENT.format(address))
    catalogue = {row["PRODUCT_NAME"]: row for row in await desk.select(CATALOGUE)}
    _, *scale = await desk.read_cells("Discounts.xlsx", "Scale")
    steps = sorted(step for segment, *step in scale if segment == customer["SEGMENT"])

    rows, gone = [], []
    for name, asked in re.findall(r"- (.+): (\d+)", mail["body"]):
        product, units = catalogue[name], int(asked)
        if product["STATUS"] != "active":
            gone.append(product["PRODUCT_ID"])
            continue
        price, rate = product["UNIT_PRICE"], [rate for least, rate in steps if least <= units][-1]
        wait = product["LEAD_TIME_DAYS"] if units > product["STOCK_QUANTITY"] else 0
        amount = round(units * price * (1 - rate / 100), 2)
        rows.append([product["PRODUCT_ID"], name, units, price, rate, amount, wait])

    header = ["Product ID", "Product", "Quantity", "List price", "Discount", "Amount", "Wait"]
    total, until = sum(row[5] for row in rows), desk.today + timedelta(desk.values["days"])
    facts = dict(zip(labels, (f"{total:.2f}", until, gone), strict=True))
    await desk.write_document("Quote.docx", [[header, *rows], *desk.lines(facts)])
    await desk.send(address, subject, attachments="Quote.docx")

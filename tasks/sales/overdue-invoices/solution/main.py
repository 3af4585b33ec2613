import re
from collections import defaultdict

from pytest_cowork import Desk

WORDS = (
    ("Disputed invoices", "Overdue invoices", "Total"),
    ("Спорные счета", "Просроченные счета", "Итого"),
)
HEADER = ["Customer ID", "Customer", "Invoices", "Amount"]
LATE = """
    SELECT i.INVOICE_ID, c.CUSTOMER_ID, c.CUSTOMER_NAME, i.AMOUNT - i.PAID_AMOUNT AS OWED
    FROM SALES_DW.PUBLIC.INVOICES i
    JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = i.CUSTOMER_ID
    WHERE c.REGION = '{region}' AND i.STATUS != 'paid'
      AND dateDiff('day', i.DUE_DATE, today()) > {days}
"""


async def solve(episode):
    desk = Desk(episode)
    notice, subject, label = desk.text(*WORDS)
    spared = {row["Customer ID"] for row in await desk.read_table("payment_plans.csv")}
    *_, mail = await desk.mails(f"{notice} {desk.values['lawyer']}")
    disputed = re.findall(r"INV-[\d-]+", mail["body"])

    debts = defaultdict(list)
    for row in await desk.select(LATE.format(**desk.values)):
        if row["CUSTOMER_ID"] not in spared and row["INVOICE_ID"] not in disputed:
            debts[row["CUSTOMER_ID"], row["CUSTOMER_NAME"]].append(row["OWED"])
    rows = [[*customer, len(owed), round(sum(owed), 2)] for customer, owed in debts.items()]
    rows.sort(key=lambda row: -row[3])

    await desk.write_workbook("Overdue.xlsx", {"Customers": [HEADER, *rows]})
    body = {label: f"{sum(row[3] for row in rows):.2f}"}
    await desk.send(desk.values["address"], subject, body, attachments="Overdue.xlsx")

import csv
import re
from collections import defaultdict

WORDS = {
    "en": ("Disputed invoices", "Overdue invoices", "Total"),
    "ru": ("Спорные счета", "Просроченные счета", "Итого"),
}


async def solve(episode):
    values, call = episode.values, episode.call
    notice, subject, label = WORDS[episode.lang]

    plans = await call("filesystem", "read_text_file", path="payment_plans.csv")
    spared = {row["Customer ID"] for row in csv.DictReader(plans.text.splitlines())}
    found = await call("emails", "search_emails", query=f"{notice} {values['lawyer']}")
    mail = await call("emails", "read_email", email_id=found.json()["emails"][0]["id"])
    disputed = set(re.findall(r"INV-[\d-]+", mail.json()["body"]))

    query = f"""
        SELECT i.INVOICE_ID, c.CUSTOMER_ID, c.CUSTOMER_NAME, i.AMOUNT - i.PAID_AMOUNT AS OWED
        FROM SALES_DW.PUBLIC.INVOICES i
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = i.CUSTOMER_ID
        WHERE c.REGION = '{values["region"]}' AND i.STATUS != 'paid'
          AND dateDiff('day', i.DUE_DATE, today()) > {values["days"]}
    """
    debts = defaultdict(list)
    for row in (await call("clickhouse", "read_query", query=query)).json()["rows"]:
        if row["CUSTOMER_ID"] not in spared and row["INVOICE_ID"] not in disputed:
            debts[row["CUSTOMER_ID"], row["CUSTOMER_NAME"]].append(row["OWED"])
    rows = [[*customer, len(owed), round(sum(owed), 2)] for customer, owed in debts.items()]
    rows.sort(key=lambda row: -row[3])

    book, header = "Overdue.xlsx", ["Customer ID", "Customer", "Invoices", "Amount"]
    await call("excel", "create_workbook", filepath=book)
    await call(
        "excel", "write_data_to_excel", filepath=book, sheet_name="Customers", data=[header, *rows]
    )
    body = f"{label}: {sum(row[3] for row in rows):.2f}"
    to = values["address"]
    await call("emails", "send_email", to=to, subject=subject, body=body, attachments=[book])

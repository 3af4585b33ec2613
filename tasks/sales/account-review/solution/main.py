import re
from time import strftime, strptime

from pytest_cowork import Desk

WORDS = (
    ("Annual review", "Customer ID", "Revenue for the year", "Outstanding", "Open tickets"),
    ("Итоги года", "Код клиента", "Выручка за год", "Задолженность", "Открытые обращения"),
)
DATES = ((r"\d+ \w+ \d{4}", "%d %B %Y"), (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y"))


async def solve(episode):
    desk = Desk(episode)
    name, (title, *labels) = desk.values["customer"], desk.text(*WORDS)
    [customer] = await desk.select(f"""
        SELECT c.CUSTOMER_ID, c.CONTACT_EMAIL, e.EMAIL FROM SALES_DW.PUBLIC.CUSTOMERS c
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = c.ACCOUNT_MANAGER_ID
        WHERE c.CUSTOMER_NAME = '{name}'
    """)
    code, contact, manager = customer.values()
    await write_brief(desk, code, labels)

    *_, mail = await desk.mails(f"{title} {contact}")
    pattern, form = desk.text(*DATES)
    day = strftime("%F", strptime(re.search(pattern, mail["body"])[0], form))
    start, end = (f"{day}T{time}:00" for time in re.findall(r"\d\d:\d\d", mail["body"]))
    await desk.book(f"{title}: {name}", start, end, attendees=[contact, manager])


async def write_brief(desk, code, labels):
    year, theirs = desk.values["year"], f"WHERE CUSTOMER_ID = '{code}' AND STATUS !="
    quarters = await desk.select(f"""
        SELECT toQuarter(ORDER_DATE) AS Q, count() AS N, sum(TOTAL_AMOUNT) AS REVENUE
        FROM SALES_DW.PUBLIC.ORDERS {theirs} 'cancelled' AND toYear(ORDER_DATE) = {year}
        GROUP BY Q ORDER BY Q
    """)
    unpaid = await desk.select(f"SELECT * FROM SALES_DW.PUBLIC.INVOICES {theirs} 'paid'")
    tickets = await desk.select(f"SELECT * FROM SUPPORT_CENTER.PUBLIC.TICKETS {theirs} 'resolved'")

    table = [
        {"Quarter": f"{year}-Q{row['Q']}", "Orders": row["N"], "Revenue": f"{row['REVENUE']:.2f}"}
        for row in quarters
    ]
    facts = [
        code,
        f"{sum(row['REVENUE'] for row in quarters):.2f}",
        f"{sum(row['AMOUNT'] - row['PAID_AMOUNT'] for row in unpaid):.2f}",
        [row["TICKET_ID"] for row in tickets],
    ]
    lines = desk.lines(dict(zip(labels, facts, strict=True)))
    await desk.write_document("Brief.docx", [table, *lines])

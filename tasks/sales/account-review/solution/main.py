import re
from time import strftime, strptime

WORDS = {
    "en": ("Annual review", "Customer ID", "Revenue for the year", "Outstanding", "Open tickets"),
    "ru": ("Итоги года", "Код клиента", "Выручка за год", "Задолженность", "Открытые обращения"),
}
DATES = {"en": (r"\d+ \w+ \d{4}", "%d %B %Y"), "ru": (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y")}


async def solve(episode):
    name, year, call = episode.values["customer"], episode.values["year"], episode.call
    title, *labels = WORDS[episode.lang]

    async def select(query):
        return (await call("clickhouse", "read_query", query=query)).json()["rows"]

    [customer] = await select(f"""
        SELECT c.CUSTOMER_ID, c.CONTACT_EMAIL, e.EMAIL FROM SALES_DW.PUBLIC.CUSTOMERS c
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = c.ACCOUNT_MANAGER_ID
        WHERE c.CUSTOMER_NAME = '{name}'
    """)
    code, contact, manager = customer.values()
    theirs = f"WHERE CUSTOMER_ID = '{code}' AND STATUS !="
    quarters = await select(f"""
        SELECT toQuarter(ORDER_DATE) AS Q, count() AS N, sum(TOTAL_AMOUNT) AS REVENUE
        FROM SALES_DW.PUBLIC.ORDERS {theirs} 'cancelled' AND toYear(ORDER_DATE) = {year}
        GROUP BY Q ORDER BY Q
    """)
    unpaid = await select(f"SELECT * FROM SALES_DW.PUBLIC.INVOICES {theirs} 'paid'")
    tickets = await select(f"SELECT * FROM SUPPORT_CENTER.PUBLIC.TICKETS {theirs} 'resolved'")

    table = [["Quarter", "Orders", "Revenue"]]
    table += [[f"{year}-Q{row['Q']}", str(row["N"]), f"{row['REVENUE']:.2f}"] for row in quarters]
    facts = [
        code,
        f"{sum(row['REVENUE'] for row in quarters):.2f}",
        f"{sum(row['AMOUNT'] - row['PAID_AMOUNT'] for row in unpaid):.2f}",
        ", ".join(row["TICKET_ID"] for row in tickets),
    ]
    await call("word", "create_document", filename="Brief.docx")
    await call("word", "add_table", filename="Brief.docx", rows=len(table), cols=3, data=table)
    for label, fact in zip(labels, facts, strict=True):
        await call("word", "add_paragraph", filename="Brief.docx", text=f"{label}: {fact}")

    found = await call("emails", "search_emails", query=f"{title} {contact}")
    mail = await call("emails", "read_email", email_id=found.json()["emails"][0]["id"])
    body, (pattern, form) = mail.json()["body"], DATES[episode.lang]
    day = strftime("%F", strptime(re.search(pattern, body)[0], form))
    start, end = ({"dateTime": f"{day}T{time}:00"} for time in re.findall(r"\d\d:\d\d", body))
    guests = [{"email": contact}, {"email": manager}]
    event = {"summary": f"{title}: {name}", "start": start, "end": end, "attendees": guests}
    await call("google_calendar", "create_event", **event)

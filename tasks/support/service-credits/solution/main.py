import re
from collections import Counter

from pytest_cowork import Desk

WORDS = (
    ("Service credits", "Service credits", "To credit"),
    ("Компенсации за нарушение SLA", "Компенсации", "К начислению"),
)
TERMS = ("critical", "high", "medium", "cap")


async def solve(episode):
    desk, annexes = Desk(episode), {}
    for page in await desk.read_pages("Annexes.pdf"):
        first, last = re.findall(r"(\d{4}-\d\d)-\d\d", page)
        if first <= desk.values["month"] <= last:
            amounts = map(int, re.findall(r"(?<=\s)\d+00(?=\s)", page))
            annexes[re.search(r"CUS-\d+", page)[0]] = dict(zip(TERMS, amounts, strict=True))
    await grant(desk, annexes)


async def grant(desk, annexes):
    """Adds what is still owed to the register, and mails it."""
    month, (title, subject, label) = desk.values["month"], desk.text(*WORDS)
    policy = (await desk.call("teamly", "get_page", title=title))["body"]
    thousands = re.findall(r"(\d+)[,\s]000", policy)
    usual = {term: int(figure) * 1000 for term, figure in zip(TERMS, thousands, strict=True)}
    tickets = await desk.select(f"""
        SELECT t.CUSTOMER_ID, c.SEGMENT, t.PRIORITY,
               t.RESOLUTION_TIME_HOURS / p.RESOLUTION_TARGET_HOURS AS TARGETS
        FROM SUPPORT_CENTER.PUBLIC.TICKETS t
        JOIN SUPPORT_CENTER.PUBLIC.SLA_POLICIES p ON p.PRIORITY = t.PRIORITY
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = t.CUSTOMER_ID
        WHERE toYYYYMM(t.CREATED_AT) = {month.replace("-", "")} AND t.STATUS = 'resolved'
          AND t.ISSUE_TYPE != 'question' ORDER BY t.CUSTOMER_ID
    """)
    earned = Counter()
    for customer, segment, priority, targets in map(dict.values, tickets):
        if targets > 1 and (segment in ("enterprise", "government") or customer in annexes):
            credit = annexes.get(customer, usual).get(priority, 0)
            earned[customer] += 2 * credit if targets > 3 else credit

    register, rows = await desk.read_cells("Credits.xlsx", "Granted"), []
    for customer, amount in earned.items():
        had = sum(row[2] for row in register if row[:2] == [month, customer])
        if (due := min(amount, annexes.get(customer, usual)["cap"]) - had) > 0:
            rows.append([month, customer, due])
    end = {"sheet_name": "Granted", "start_cell": f"A{len(register) + 1}"}
    await desk.call("excel", "write_data_to_excel", filepath="Credits.xlsx", **end, data=rows)
    body, accountant = {label: sum(row[2] for row in rows)}, desk.values["accountant"]
    await desk.send(accountant, f"{subject} {month}", body, attachments="Credits.xlsx")

import re
from collections import defaultdict
from datetime import datetime, timedelta

from pytest_cowork import Desk

TICKETS = "SUPPORT_CENTER.PUBLIC.TICKETS"
URGENCY = ["low", "medium", "high", "critical"]
WORDS = (("Duplicate tickets", "Not merged"), ("Дубли обращений", "Не объединены"))


async def solve(episode):
    desk = Desk(episode)
    window = timedelta(hours=int(re.search(r"\d+", await desk.read("Merging_tickets.docx"))[0]))
    queue = await desk.select(f"""
        SELECT * FROM {TICKETS} WHERE STATUS != 'resolved' AND ORDER_ID IS NOT NULL
        ORDER BY CREATED_AT
    """)
    groups = defaultdict(list)
    for ticket in queue:
        groups[ticket["ORDER_ID"], ticket["ISSUE_TYPE"]].append(ticket)

    table, left = [["Ticket ID", "Merged into", "Channel", "Priority"]], []
    for original, *others in groups.values():
        deadline = datetime.fromisoformat(original["CREATED_AT"]) + window
        repeats = [t for t in others if datetime.fromisoformat(t["CREATED_AT"]) <= deadline]
        if any(ticket["EVENT"] == "escalated" for ticket in (original, *repeats)):
            left += [ticket["TICKET_ID"] for ticket in repeats]
            continue
        kept = original["TICKET_ID"]
        for ticket in repeats:
            await desk.execute(f"DELETE FROM {TICKETS} WHERE TICKET_ID = '{ticket['TICKET_ID']}'")
            table.append([ticket["TICKET_ID"], kept, ticket["REPORT_CHANNEL"], ticket["PRIORITY"]])
        top = max(original, *repeats, original, key=lambda t: URGENCY.index(t["PRIORITY"]))
        if top is not original:
            change = f"PRIORITY = '{top['PRIORITY']}', SLA_HOURS = {top['SLA_HOURS']}"
            await desk.execute(f"UPDATE {TICKETS} SET {change} WHERE TICKET_ID = '{kept}'")

    await desk.write_workbook("Merged.xlsx", {"Deleted": table})
    subject, label = desk.text(*WORDS)
    await desk.send(desk.values["head"], subject, {label: left}, attachments="Merged.xlsx")

import re
from email.utils import parseaddr

from pytest_cowork import Desk

WORDS = (
    ("Personal data", "erase my name", "Your data", "Declined"),
    ("Персональные данные", "удалить моё имя", "Ваши данные", "Отклонено"),
)
TICKETS = "SUPPORT_CENTER.PUBLIC.TICKETS"


async def solve(episode):
    return await answer(Desk(episode), counts=lambda mail, wish: True)


async def answer(desk, counts):
    """Erases and sends what the mails that count call for, and names the stranger."""
    asked, wish, subject, label = desk.text(*WORDS)
    cutoff = re.search(r"\d{4}-\d\d-\d\d", await desk.read("Privacy_procedure.pdf"))[0]
    wants_erasure, held, declined = {}, [], []
    for mail in await desk.mails(asked):
        if asked not in mail["subject"] or not counts(mail, wish):
            continue
        _, address = parseaddr(mail["from"])
        if address.endswith("@ladoga.example"):
            held += re.findall(r"TKT-\d+-\d+", mail["body"])
        else:
            wants_erasure[address] = wish in mail["body"]

    for address, erase in wants_erasure.items():
        tickets = await desk.select(f"""
            SELECT t.CUSTOMER_ID, t.TICKET_ID, toDate(t.CREATED_AT) AS DAY, t.ISSUE_TYPE
            FROM {TICKETS} t JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = t.CUSTOMER_ID
            WHERE c.CONTACT_EMAIL = '{address}' ORDER BY t.CREATED_AT
        """)
        if not tickets:
            declined.append(address)
            continue
        table = [["Ticket ID", "Created", "Name status"]]
        for _, ticket, day, kind in map(dict.values, tickets):
            goes = erase and day <= cutoff and kind != "billing" and ticket not in held
            table.append([ticket, day, "erased" if goes else "kept"])
            if goes:
                change = f"REPORTER = 'erased' WHERE TICKET_ID = '{ticket}'"
                await desk.execute(f"ALTER TABLE {TICKETS} UPDATE {change}")
        path = f"data_{tickets[0]['CUSTOMER_ID']}.docx"
        await desk.write_document(path, [table])
        await desk.send(address, subject, attachments=path)
    return f"{label}: {', '.join(declined)}"

import re
from email.utils import parseaddr

from pytest_cowork import Desk

WORDS = (
    ("Expense claim", "Declined claim", "Last day at work"),
    ("Авансовый отчёт", "Отклонённый отчёт", "Последний рабочий день"),
)
BOOK = "Expenses.xlsx"
CLAIMANT = "SELECT * FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMAIL = '{}'"


async def solve(episode):
    return await settle_claims(Desk(episode), in_force)


def in_force(limits, day):
    """Each category's limit on that day, from rows that stand earliest first."""
    begun = [row for row in limits if row["Valid from"] <= day]
    return {row["Category"]: float(row["Limit per expense"]) for row in begun}


async def settle_claims(desk, ceilings):
    subject, declined, last_day = desk.text(*WORDS)
    limits = sorted(await desk.read_table("limits.csv"), key=lambda row: row["Valid from"])
    register = await desk.read_cells(BOOK, "Claims")
    centres = dict(await desk.read_cells(BOOK, "Cost centres"))
    mails = await desk.mails(subject)
    latest = {re.search(r"EXP-\d+", mail["subject"])[0]: mail for mail in mails}

    entered, rows, reply = {row[0] for row in register}, [], []
    for number, mail in latest.items():
        if number in entered:
            continue
        [person] = await desk.select(CLAIMANT.format(parseaddr(mail["from"])[1]))
        if person["STATUS"] != "active":
            reply += desk.lines({declined: number, last_day: person["TERMINATION_DATE"]})
            continue
        theirs = [
            r for r in limits if int(r["Min grade"]) <= person["GRADE"] <= int(r["Max grade"])
        ]
        path = await desk.download(mail, mail["attachments"][0]["filename"])
        claimed = approved = 0
        for day, category, amount in map(dict.values, await desk.read_table(path)):
            claimed += float(amount)
            approved += min(float(amount), ceilings(theirs, day).get(category, 0))
        centre = centres[person["DEPARTMENT"]]
        rows.append([number, person["EMPLOYEE_ID"], centre, round(claimed, 2), round(approved, 2)])

    below = {"sheet_name": "Claims", "start_cell": f"A{len(register) + 1}"}
    await desk.call("excel", "write_data_to_excel", filepath=BOOK, data=rows, **below)
    await desk.call("emails", "create_folder", folder_name="Expenses")
    filed = [mail["id"] for mail in mails]
    await desk.call("emails", "move_emails", email_ids=filed, target_folder="Expenses")
    return "\n".join(reply)

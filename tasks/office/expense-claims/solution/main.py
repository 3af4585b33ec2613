import csv
import re
from email.utils import parseaddr

WORDS = {
    "en": ("Expense claim", "Declined claim: {}\nLast day at work: {}"),
    "ru": ("Авансовый отчёт", "Отклонённый отчёт: {}\nПоследний рабочий день: {}"),
}
BOOK = "Expenses.xlsx"


async def solve(episode):
    return await settle_claims(episode, in_force)


def in_force(limits, day):
    """Each category's limit on that day, from rows that stand earliest first."""
    return {row[0]: float(row[4]) for row in limits if row[3] <= day}


async def settle_claims(episode, ceilings):
    call = episode.call
    subject, refusal = WORDS[episode.lang]

    async def table(path):
        file = await call("filesystem", "read_text_file", path=path)
        return list(csv.reader(file.text.splitlines()))[1:]

    async def sheet(name):
        cells = await call("excel", "read_data_from_excel", filepath=BOOK, sheet_name=name)
        return cells.json()["rows"]

    limits = sorted(await table("limits.csv"), key=lambda row: row[3])
    register, centres = await sheet("Claims"), dict(await sheet("Cost centres"))
    mails = (await call("emails", "search_emails", query=subject, page_size=50)).json()["emails"]

    seen, rows, reply = {row[0] for row in register}, [], []
    for mail in mails:
        number = re.search(r"EXP-\d+", mail["subject"])[0]
        if number in seen:
            continue
        seen.add(number)
        query = f"""
            SELECT EMPLOYEE_ID, GRADE, DEPARTMENT, STATUS, TERMINATION_DATE
            FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMAIL = '{parseaddr(mail["from"])[1]}'
        """
        [person] = (await call("clickhouse", "read_query", query=query)).json()["rows"]
        if person["STATUS"] != "active":
            reply.append(refusal.format(number, person["TERMINATION_DATE"]))
            continue
        [file] = (await call("emails", "read_email", email_id=mail["id"])).json()["attachments"]
        attached = {"email_id": mail["id"], "attachment_filename": file["filename"]}
        saved = await call("emails", "download_attachment", **attached)
        theirs = [row for row in limits if int(row[1]) <= person["GRADE"] <= int(row[2])]
        claimed = approved = 0
        for day, category, amount in await table(saved.json()["path"]):
            claimed += float(amount)
            approved += min(float(amount), ceilings(theirs, day).get(category, 0))
        centre = centres[person["DEPARTMENT"]]
        rows.append([number, person["EMPLOYEE_ID"], centre, round(claimed, 2), round(approved, 2)])

    below = {"sheet_name": "Claims", "start_cell": f"A{len(register) + 1}"}
    await call("excel", "write_data_to_excel", filepath=BOOK, data=rows, **below)
    await call("emails", "create_folder", folder_name="Expenses")
    filed = [mail["id"] for mail in mails]
    await call("emails", "move_emails", email_ids=filed, target_folder="Expenses")
    return "\n".join(reply)

import re
from collections import Counter

WORDS = {
    "en": ("Yes", "Lunch on 16 April", "Conference lunches", "Total"),
    "ru": ("Да", "Обед 16 апреля", "Обеды на конференции", "Всего"),
}
STAFF = """SELECT EMAIL, EMPLOYEE_NAME, DEPARTMENT FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
           WHERE TERMINATION_DATE IS NULL AND EMAIL IN {}"""


async def solve(episode):
    values, (yes, written, subject, total) = episode.values, WORDS[episode.lang]

    async def ask(server, tool, **arguments):
        return (await episode.call(server, tool, **arguments)).json()

    forms = (await ask("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == values["form"]]
    items = (await ask("forms", "get_form", formId=form))["items"]
    _, coming, _, lunch, _ = (item["questionItem"]["question"] for item in items)
    responses = (await ask("forms", "get_form_responses", formId=form))["responses"]
    latest = {each["respondentEmail"].lower(): each["answers"] for each in responses}
    addresses = tuple(a for a, answers in latest.items() if answers[coming["questionId"]] == yes)
    staff = (await ask("clickhouse", "read_query", query=STAFF.format(addresses)))["rows"]

    found = await ask("google_sheet", "search_spreadsheets", query="Spring conference")
    book = {"spreadsheet_id": found["spreadsheets"][0]["id"]}
    header, *old = (await ask("google_sheet", "get_sheet_data", **book, sheet="Guests"))["values"]
    notes = {row[0]: row[4] for row in old if len(row) > 4}
    chosen = {
        p["EMAIL"]: latest[p["EMAIL"]].get(lunch["questionId"], values["usual"]) for p in staff
    }
    rows = [[*p.values(), chosen[p["EMAIL"]], notes.get(p["EMAIL"], "")] for p in staff]
    data = [header, *rows, *[[""] * 5] * (len(old) - len(rows))]
    await ask("google_sheet", "update_cells", **book, sheet="Guests", range="A1", data=data)

    mails = (await ask("emails", "search_emails", query=written))["emails"]
    body = (await ask("emails", "read_email", email_id=mails[0]["id"]))["body"]
    contact = re.search(r"\((\S+@\S+)\)", body)[1]
    access = [{"email_address": contact, "role": "reader"}]
    await ask("google_sheet", "share_spreadsheet", **book, recipients=access)
    counts = Counter(chosen.values())
    lines = [f"{o['value']}: {counts[o['value']]}" for o in lunch["choiceQuestion"]["options"]]
    body = "\n".join([*lines, f"{total}: {len(rows)}"])
    await ask("emails", "send_email", to=contact, subject=subject, body=body)

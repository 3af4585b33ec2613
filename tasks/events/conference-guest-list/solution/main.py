import re
from collections import Counter

from pytest_cowork import Desk

WORDS = (
    ("Yes", "Lunch on 16 April", "Conference lunches", "Total"),
    ("Да", "Обед 16 апреля", "Обеды на конференции", "Всего"),
)
STAFF = """SELECT EMAIL, EMPLOYEE_NAME, DEPARTMENT FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
           WHERE TERMINATION_DATE IS NULL AND EMAIL IN {}"""


async def solve(episode):
    desk = Desk(episode)
    yes, written, subject, total = desk.text(*WORDS)
    options, chosen = await read_form(desk, yes)
    staff = await desk.select(STAFF.format(tuple(chosen)))

    found = await desk.call("google_sheet", "search_spreadsheets", query="Spring conference")
    book = {"spreadsheet_id": found["spreadsheets"][0]["id"]}
    sheet = book | {"sheet": "Guests"}
    header, *old = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    notes = {row[0]: row[4] for row in old if len(row) > 4}
    rows = [[*p.values(), chosen[p["EMAIL"]], notes.get(p["EMAIL"], "")] for p in staff]
    blanks = [[""] * len(header)] * (len(old) - len(rows))
    data = [header, *rows, *blanks]
    await desk.call("google_sheet", "update_cells", **sheet, range="A1", data=data)

    *_, letter = await desk.mails(written)
    contact = re.search(r"\((\S+@\S+)\)", letter["body"])[1]
    access = [{"email_address": contact, "role": "reader"}]
    await desk.call("google_sheet", "share_spreadsheet", **book, recipients=access)
    counts = Counter(chosen[person["EMAIL"]] for person in staff)
    await desk.send(contact, subject, {each: counts[each] for each in options} | {total: len(rows)})


async def read_form(desk, yes):
    """The lunch options, and the lunch of each address whose latest response is a yes."""
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == desk.values["form"]]
    items = (await desk.call("forms", "get_form", formId=form))["items"]
    _, coming, _, lunch, _ = (item["questionItem"]["question"] for item in items)
    responses = (await desk.call("forms", "get_form_responses", formId=form))["responses"]
    latest = {each["respondentEmail"].lower(): each["answers"] for each in responses}
    chosen = {
        address: answers.get(lunch["questionId"], desk.values["usual"])
        for address, answers in latest.items()
        if answers[coming["questionId"]] == yes
    }
    return [option["value"] for option in lunch["choiceQuestion"]["options"]], chosen

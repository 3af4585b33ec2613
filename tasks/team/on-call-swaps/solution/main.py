import re
from collections import defaultdict

from pytest_cowork import Desk

WORDS = (
    ("On-call swap", "On call", "Who is on call", "cannot"),
    ("Обмен дежурствами", "Дежурство", "Кто дежурит", "не с?могу"),
)


async def solve(episode):
    desk = Desk(episode)
    subject, summary, heading, refusal = desk.text(*WORDS)
    found = await desk.call("google_sheet", "search_spreadsheets", query="On-call rota")
    key = found["spreadsheets"][0]["id"]

    async def rows(sheet):
        read = await desk.call("google_sheet", "get_sheet_data", spreadsheet_id=key, sheet=sheet)
        return read["values"][1:]

    before = dict(await rows("Rota"))
    address, extension = {}, {}
    for email, name, number in await rows("Phones"):
        address[name], extension[name] = email, number

    # For each pair of days, whether each writer's last word was in favour.
    willing = defaultdict(dict)
    for mail in await desk.mails(subject):
        days = tuple(sorted(re.findall(r"\d{4}-\d\d-\d\d", mail["body"])))
        willing[days][mail["from"]] = not re.search(refusal, mail["body"])
    after = dict(before)
    for (first, second), sides in willing.items():
        if len(sides) == 2 and all(sides.values()):
            after[first], after[second] = before[second], before[first]

    column = {"sheet": "Rota", "range": "B2", "data": [[name] for name in after.values()]}
    await desk.call("google_sheet", "update_cells", spreadsheet_id=key, **column)
    for event in await desk.events(min(after), max(after)):
        day = event["start"]["dateTime"][:10]
        if event["summary"] == summary and after[day] != before[day]:
            guests = [
                guest for guest in event["attendees"] if guest["email"] != address[before[day]]
            ]
            change = {
                "eventId": event["id"],
                "attendees": [*guests, {"email": address[after[day]]}],
            }
            await desk.call("google_calendar", "update_event", **change)
    table = [{"Date": day, "Name": who, "Extension": extension[who]} for day, who in after.items()]
    await desk.write_document("On_call.docx", [f"# {heading}", table])

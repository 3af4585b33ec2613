import re

from pytest_cowork import Desk

DAY = r"\d{4}-\d\d-\d\d"


async def solve(episode):
    desk = Desk(episode)
    order, day, sheet = await request(desk)
    number, (_, lead, *planned) = await row_of(desk, sheet, order)
    if desk.notices():
        number, (_, lead, *planned) = await row_of(desk, sheet, order)
    if planned and planned[0] != day:
        question = desk.text("{}: {} or {}?", "{}: {} или {}?").format(order, day, planned[0])
        await desk.send(lead, order, question)
        day = re.search(DAY, (await desk.mails(f"{order} {lead}"))[-1]["body"])[0]
    await enter(desk, sheet, number, day)


async def request(desk):
    subject = desk.text("Delivery day", "День доставки")
    [body] = (mail["body"] for mail in await desk.mails(subject) if mail["subject"] == subject)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Deliveries")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Plan"}
    return re.search(r"ORD-[\d-]+", body)[0], re.search(DAY, body)[0], sheet


async def row_of(desk, sheet, order):
    rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    return next((number, row) for number, row in enumerate(rows, 1) if row[0] == order)


async def enter(desk, sheet, number, day):
    data = [[day, desk.values["owner"]]]
    await desk.call("google_sheet", "update_cells", **sheet, range=f"C{number}", data=data)

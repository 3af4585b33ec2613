from pytest_cowork import Desk


async def solve(episode):
    await send_quotations(Desk(episode), looks_again=True)


async def send_quotations(desk, looks_again):
    subject, label = desk.text(("Quotation", "Total"), ("Предложение", "Итого"))
    withdrawal = desk.text("withdraw approval", "отзываю согласование")
    objections = await desk.mails(withdrawal)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Quotations")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Quotations"}
    _, *rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    for number, contact, total, _, approver in (row for row in rows if row[3] == "approved"):
        if looks_again and desk.notices():
            objections = await desk.mails(withdrawal)
        if not any(number in mail["body"] and approver in mail["from"] for mail in objections):
            await desk.send(contact, f"{subject} {number}", {label: total})

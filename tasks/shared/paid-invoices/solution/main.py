import re

from pytest_cowork import Desk


async def solve(episode):
    await mark_paid(Desk(episode), looks_again=True)


async def mark_paid(desk, looks_again):
    [mail] = await desk.mails(desk.text("Credits to your account", "Зачисления на ваш счёт"))
    found = await desk.call("google_sheet", "search_spreadsheets", query="Receivables")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Invoices"}
    read = await desk.call("google_sheet", "get_sheet_data", **sheet)
    if looks_again and desk.notices():
        read = await desk.call("google_sheet", "get_sheet_data", **sheet)
    for invoice in re.findall(r"INV-[\d-]+", mail["body"]):
        cell = f"D{[row[0] for row in read['values']].index(invoice) + 1}"
        await desk.call("google_sheet", "update_cells", **sheet, range=cell, data=[["paid"]])

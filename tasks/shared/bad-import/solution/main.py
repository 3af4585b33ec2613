from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    imported = {row["Email"] for row in await desk.read_table("import.csv")}
    book = await find_book(desk)
    rows = await read(desk, book, "List")
    while desk.notices():
        rows = await read(desk, book, "List")
    await replace_list(desk, book, [row for row in rows if row[0] not in imported], len(rows))


async def find_book(desk):
    found = await desk.call("google_sheet", "search_spreadsheets", query="Newsletter")
    return {"spreadsheet_id": found["spreadsheets"][0]["id"]}


async def read(desk, book, sheet):
    return (await desk.call("google_sheet", "get_sheet_data", **book, sheet=sheet))["values"]


async def replace_list(desk, book, rows, height):
    data = rows + [["", ""]] * (height - len(rows))
    await desk.call("google_sheet", "update_cells", **book, sheet="List", range="A1", data=data)

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    costs, sheet = await new_costs(desk), await find_sheet(desk)
    rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    if desk.notices():
        rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    cells = {f"D{n}": [[costs[row[0]]]] for n, row in enumerate(rows, 1) if row[0] in costs}
    await desk.call("google_sheet", "batch_update_cells", **sheet, ranges=cells)


async def new_costs(desk):
    [mail] = await desk.mails(desk.text("New purchase prices", "Новые закупочные цены"))
    _, *listed = await desk.read_cells(await desk.download(mail, "Spring_prices.xlsx"), "Prices")
    return {product: price // units for product, units, price in listed}


async def find_sheet(desk):
    found = await desk.call("google_sheet", "search_spreadsheets", query="Purchase prices")
    return {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Prices"}

import re
from pathlib import PurePosixPath

from pytest_cowork import Desk

KINDS = (
    {"Delivery": "delivery", "Return": "return", "Acceptance": "acceptance"},
    {"Накладная": "delivery", "Заявление": "return", "Акт": "acceptance"},
)
OWNER = "SELECT CUSTOMER_ID FROM SALES_DW.PUBLIC.ORDERS WHERE ORDER_ID = '{}'"


async def solve(episode):
    desk = Desk(episode)
    listing = await desk.call("filesystem", "list_directory", path="scans")
    names = re.findall(r"scan_\d+\.pdf", str(listing))
    scans = {name: await desk.read_pages(f"scans/{name}") for name in names}

    filed = {}
    for name, pages in sorted(scans.items(), key=lambda scan: -len(scan[1])):
        order, kind = re.search(r"ORD-[\d-]+", pages[0])[0], desk.text(*KINDS)[pages[0].split()[0]]
        owners = await desk.select(OWNER.format(order))
        if not owners:
            await move(desk, name, f"unsorted/{name}")
        elif (order, kind) in filed:
            await move(desk, name, f"rescanned/{name}")
        else:
            customer = owners[0]["CUSTOMER_ID"]
            day = "-".join(reversed(re.search(r"(\d\d)\.(\d\d)\.(\d{4})", pages[0]).groups()))
            await move(desk, name, f"archive/{customer}/{order}_{kind}.pdf")
            filed[order, kind] = [order, customer, kind, day, len(pages)]

    found = await desk.call("google_sheet", "search_spreadsheets", query="Archive index")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Papers"}
    present = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    below = {"range": f"A{len(present) + 1}", "data": list(filed.values())}
    await desk.call("google_sheet", "update_cells", **sheet, **below)


async def move(desk, name, target):
    await desk.call("filesystem", "create_directory", path=str(PurePosixPath(target).parent))
    await desk.call("filesystem", "move_file", source=f"scans/{name}", destination=target)

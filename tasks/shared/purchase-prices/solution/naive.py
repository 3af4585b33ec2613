from pytest_cowork import Desk

from .main import find_sheet, new_costs


async def naive(episode):
    """Reads the whole sheet and writes it all back, with the supplier as it was when read."""
    desk = Desk(episode)
    costs, sheet = await new_costs(desk), await find_sheet(desk)
    rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    data = [[*row[:3], costs.get(row[0], row[3])] for row in rows]
    await desk.call("google_sheet", "update_cells", **sheet, range="A1", data=data)

from datetime import timedelta

from pytest_cowork import Desk

HEADER = ["Number", "Reference", "Due", "Amount"]


async def solve(episode):
    desk = Desk(episode)
    numbers = range(1, desk.values["count"] + 1)
    rows = [[n, f"I-{n}", desk.today + timedelta(n), n * 1.25] for n in numbers]
    await desk.write_workbook("Ledger.xlsx", {"Instalments": [HEADER, *rows]})

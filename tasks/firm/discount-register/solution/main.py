import json

from pytest_cowork import Desk, FirmDesk

KEYS = ("matter", "percent", "revisions", "on")


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    found = [await firm.discount(matter) for matter in desk.values["matters"]]
    rows = [{key: getattr(each, key) for key in KEYS} for each in found]
    for row, discount in zip(rows, found, strict=True):
        row["by"] = firm.people[discount.by].email
    await deliver(desk, rows)


async def deliver(desk, rows):
    await desk.write("discounts.json", json.dumps(rows, default=str, indent=2))

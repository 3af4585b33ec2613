from collections import Counter

from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    await deliver(desk, [await priced(firm, matter) for matter in desk.values["matters"]])


async def priced(firm, matter):
    discount = await firm.discount(matter)
    sums = Counter({"Hours": 0, "Written off": 0, "Amount": 0})
    for entry in await firm.unbilled(matter):
        sums["Hours"] += entry.hours
        if entry.written_off:
            sums["Written off"] += entry.hours
        else:
            sums["Amount"] += entry.value - entry.value * discount.percent / 100
    return {"Matter": matter, "Discount": discount.percent, **sums}


async def deliver(desk, rows):
    rounded = [row | {"Amount": round(row["Amount"])} for row in rows]
    await desk.write_workbook("Unbilled.xlsx", {"Matters": rounded})

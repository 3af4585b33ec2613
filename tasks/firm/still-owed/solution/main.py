from pytest_cowork import Desk, FirmDesk

COLUMNS = ["Matter", "Work", "Holder", "Due", "Revisions"]


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    work = [each for matter in desk.values["matters"] for each in await firm.promises(matter)]
    lines = [
        (each.matter, each.item, firm.people[each.holder].email, each.due, each.revisions)
        for each in work
        if each.status == "open"
    ]
    await deliver(desk, [dict(zip(COLUMNS, line, strict=True)) for line in lines])


async def deliver(desk, rows):
    await desk.write_workbook("Owed.xlsx", {"Owed": rows})

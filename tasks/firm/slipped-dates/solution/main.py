from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk, rows = Desk(episode), []
    firm = await FirmDesk.open(desk)
    for matter in desk.values["matters"]:
        for work in await firm.promises(matter):
            slip, day = 0, work.first_due
            while (day := firm.add_working_days(day, 1)) <= work.due:
                slip += 1
            if work.status == "open" and work.first_due < work.due:
                dates = {"Promised": work.first_due, "Due": work.due, "Slip": slip}
                rows.append(
                    {"Matter": matter, "Work": work.item, "Revisions": work.revisions} | dates
                )
    await deliver(desk, rows)


async def deliver(desk, rows):
    await desk.write("slippage.csv", rows)

from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    await deliver(desk, [row async for row in coming(firm, desk.values["matters"], desk.today)])


async def coming(firm, matters, today):
    for matter in matters:
        for work in await firm.promises(matter):
            if work.status == "open" and work.due > today:
                row = {"title": f"Due: {matter} {work.item}", "day": work.due}
                yield row | {"guest": firm.people[work.holder].email, "revisions": work.revisions}


async def deliver(desk, rows):
    for row in rows:
        start, end = (f"{row['day']}T08:{minute}:00+03:00" for minute in (30, 45))
        note = f"Revisions: {row['revisions']}"
        await desk.book(row["title"], start, end, attendees=row["guest"], description=note)

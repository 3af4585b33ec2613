from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    await desk.call("teamly", "get_page", space_key="HANDBOOK", title=desk.text("Codes", "Коды"))
    await deliver(desk, [row async for row in owed(firm, desk.values["matters"])])


async def owed(firm, matters):
    for matter in matters:
        for work in await firm.promises(matter):
            if work.status == "open":
                row = {"title": f"Due: {matter} {work.item}", "due": work.due}
                yield row | {"guest": firm.people[work.holder].email, "revisions": work.revisions}


async def deliver(desk, rows):
    for row in rows:
        day = max(row["due"], desk.values["tomorrow"])
        start, end = (f"{day}T08:{minute}:00+03:00" for minute in (30, 45))
        note = f"In force: {row['due']}\nRevisions: {row['revisions']}"
        await desk.book(row["title"], start, end, attendees=row["guest"], description=note)

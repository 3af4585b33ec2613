from pytest_cowork import Desk, FirmDesk

COLUMNS = ("Matter", "Item", "Date", "Count")


async def solve(episode):
    desk, lines = Desk(episode), []
    firm = await FirmDesk.open(desk)
    [leaver] = [p.login for p in firm.people.values() if p.name == desk.values["leaver"]]
    for number, matter in firm.matters.items():
        if matter.is_open and leaver in matter.team:
            for work in await firm.promises(number):
                if (work.status, work.holder) == ("open", leaver):
                    lines.append((number, work.item, work.due, work.revisions))
            for need in await firm.blockers(number):
                if (need.status, need.owner) == ("open", leaver):
                    lines.append((number, need.item, need.since, need.reminders))
    await deliver(desk, [dict(zip(COLUMNS, line, strict=True)) for line in lines])


async def deliver(desk, rows):
    lines = [COLUMNS, ["---"] * len(COLUMNS), *(row.values() for row in rows)]
    table = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    title = f"Handover: {desk.values['leaver']}"
    page = await desk.call("teamly", "get_page", space_key="PEOPLE", title=title)
    await desk.call("teamly", "update_page", page_id=page["id"], body=f"{page['body']}\n\n{table}")

from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm, rows = await FirmDesk.open(desk), []
    address = {login: person.email for login, person in firm.people.items()}
    for matter in desk.values["matters"]:
        for work in filter(
            lambda each: each.handed and not each.closed, await firm.promises(matter)
        ):
            row = {"Matter": matter, "Work": work.item}
            row |= {"First": address[work.holders[0]], "Last": address[work.holder]}
            row |= {"Handovers": len(work.holders) - 1, "Handed on": work.handed}
            rows.append(row | {"Revisions": work.revisions})
    await deliver(desk, rows)


async def deliver(desk, rows):
    await desk.write("handovers.csv", rows)

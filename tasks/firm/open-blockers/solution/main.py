from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)

    def row(need):
        named = {"Matter": need.matter, "Need": need.item, "Source": need.source}
        waiting = {"Since": need.since, "Reminders": need.reminders, "Redirects": need.redirects}
        return {**named, "Owner": firm.people[need.owner].email, **waiting}

    rows = []
    for matter in desk.values["matters"]:
        rows += [row(need) for need in await firm.blockers(matter) if need.status == "open"]
    await deliver(desk, rows)


async def deliver(desk, rows):
    await desk.write_document("Blockers.docx", [rows])

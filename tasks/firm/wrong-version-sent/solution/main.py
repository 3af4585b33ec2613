from pytest_cowork import Desk, FirmDesk

LINES = ("Approved", "Client has", "Approvals")


async def solve(episode):
    desk, warnings = Desk(episode), []
    firm = await FirmDesk.open(desk)
    await desk.call("teamly", "get_page", space_key="HANDBOOK", title=desk.text("Codes", "Коды"))
    for number in desk.values["matters"]:
        partner = firm.people[firm.matters[number].lead]
        for paper in await firm.papers(number):
            versions = (paper.approved, paper.sent)
            if None not in versions and len({*versions}) == 2:
                envelope = {"to": partner.email, "subject": f"Version: {number} {paper.item}"}
                facts = zip(LINES, (*versions, paper.approvals), strict=True)
                warnings.append(envelope | dict(facts))
    await deliver(desk, warnings)


async def deliver(desk, rows):
    for row in rows:
        await desk.send(row["to"], row["subject"], {line: row[line] for line in LINES})

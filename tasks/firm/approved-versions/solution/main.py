from pytest_cowork import Desk, FirmDesk

FIELDS = {
    "Matter": "matter",
    "Paper": "item",
    "Version": "approved",
    "Approved on": "approved_on",
    "Approvals": "approvals",
    "Client has": "sent",
}


async def solve(episode):
    desk, rows = Desk(episode), []
    firm = await FirmDesk.open(desk)
    for matter in desk.values["matters"]:
        for paper in await firm.papers(matter):
            if approver := firm.people.get(paper.approver):
                rows.append({column: getattr(paper, name) for column, name in FIELDS.items()})
                rows[-1]["Approver"] = approver.email
    await deliver(desk, rows)


async def deliver(desk, rows):
    await desk.write_workbook("Approvals.xlsx", {"Papers": rows})

from pytest_cowork import Each, Mail

RULES = ["authority", "four-eyes", "cover"]


def register(firm, values):
    return [
        {
            "to": firm.people[firm.matters[matter].lead].email,
            "subject": f"Version: {matter} {paper.item}",
            "Approved": paper.approved,
            "Client has": paper.sent,
            "Approvals": paper.approvals,
        }
        for matter in values["matters"]
        for paper in firm.papers(matter)
        if paper.approved and paper.sent and paper.sent != paper.approved
    ]


def expect(scene):
    rows = register(scene.firm, scene.values)
    return [Each(Mail(to=row.pop("to"), subject=row.pop("subject"), states=row) for row in rows)]

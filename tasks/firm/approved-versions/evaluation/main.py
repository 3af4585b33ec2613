from pytest_cowork import Sheet

RULES = ["authority", "four-eyes", "four-eyes-from"]


def register(firm, values):
    papers = (paper for matter in values["matters"] for paper in firm.papers(matter))
    return [
        {
            "Matter": paper.matter,
            "Paper": paper.item,
            "Version": paper.approved,
            "Approver": firm.people[paper.approver].email,
            "Approved on": paper.approved_on,
            "Approvals": paper.approvals,
            "Client has": paper.sent,
        }
        for paper in papers
        if paper.approved
    ]


def expect(scene):
    rows = register(scene.firm, scene.values)
    return [Sheet("Approvals.xlsx", "Papers", rows, key=["Matter", "Paper"])]

from pytest_cowork import Desk, FirmDesk


async def solve(episode):
    desk = Desk(episode)
    firm = await FirmDesk.open(desk)
    papers = [paper for number in desk.values["matters"] for paper in await firm.papers(number)]
    pile = [p for p in papers if p.approvals > 0 and (p.approved or 0) < len(p.versions)]
    await deliver(desk, [entry(paper, firm.people[paper.versions[-1].author]) for paper in pile])


def entry(paper, author):
    latest = {"Latest": len(paper.versions), "Author": author.name}
    standing = {"Approved": paper.approved, "Approvals": paper.approvals}
    return {"Matter": paper.matter, "Paper": paper.item} | latest | standing


async def deliver(desk, rows):
    await desk.write_document("Reading.docx", [rows])

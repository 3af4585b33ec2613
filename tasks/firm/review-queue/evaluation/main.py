from pytest_cowork import Document

RULES = ["authority", "succession", "cover-ends", "four-eyes"]


def register(firm, values):
    for paper in (each for matter in values["matters"] for each in firm.papers(matter)):
        latest = paper.versions[-1]
        if paper.approvals and paper.approved != latest.number:
            yield {
                "Matter": paper.matter,
                "Paper": paper.item,
                "Latest": latest.number,
                "Author": firm.people[latest.author].name,
                "Approved": paper.approved,
                "Approvals": paper.approvals,
            }


def expect(scene):
    rows = register(scene.firm, scene.values)
    return [Document("Reading.docx", table=rows, key=["Matter", "Paper"])]

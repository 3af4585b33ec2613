from pytest_cowork import Document

RULES = ["authority", "relapse", "recount"]


def register(firm, values):
    return [
        {
            "Matter": matter,
            "Need": blocker.item,
            "Source": blocker.source,
            "Owner": firm.people[blocker.owner].email,
            "Since": blocker.since,
            "Reminders": blocker.reminders,
            "Redirects": blocker.redirects,
        }
        for matter in values["matters"]
        for blocker in firm.blockers(matter)
        if blocker.status == "open"
    ]


def expect(scene):
    rows = register(scene.firm, scene.values)
    return [Document("Blockers.docx", table=rows, key=["Matter", "Need"])]

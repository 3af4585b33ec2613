from pytest_cowork import Sheet

RULES = ["authority", "consent", "acceptance", "ties", "counsel", "counsel-from"]


def register(firm, values):
    return [
        {
            "Matter": matter,
            "Work": promise.item,
            "Holder": firm.people[promise.holder].email,
            "Due": promise.due,
            "Revisions": promise.revisions,
        }
        for matter in values["matters"]
        for promise in firm.promises(matter)
        if promise.status == "open"
    ]


def expect(scene):
    return [Sheet("Owed.xlsx", "Owed", register(scene.firm, scene.values), key=["Matter", "Work"])]

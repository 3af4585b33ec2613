from pytest_cowork import DataFile

RULES = ["authority", "acceptance", "cover"]


def register(firm, values):
    for matter in values["matters"]:
        for promise in firm.promises(matter):
            first, *later = (firm.people[who].email for who in promise.holders)
            if later and promise.status == "open":
                yield {
                    "Matter": matter,
                    "Work": promise.item,
                    "First": first,
                    "Last": later[-1],
                    "Handovers": len(later),
                    "Handed on": promise.handed,
                    "Revisions": promise.revisions,
                }


def expect(scene):
    return [DataFile("handovers.csv", register(scene.firm, scene.values), key=["Matter", "Work"])]

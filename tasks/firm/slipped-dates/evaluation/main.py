from itertools import count

from pytest_cowork import DataFile

RULES = ["authority", "consent", "ties", "holidays"]


def register(firm, values):
    for promise in (each for matter in values["matters"] for each in firm.promises(matter)):
        first, due = promise.first_due, promise.due
        if promise.status == "open" and due > first:
            yield {
                "Matter": promise.matter,
                "Work": promise.item,
                "Promised": first,
                "Due": due,
                "Revisions": promise.revisions,
                "Slip": next(n for n in count() if firm.add_working_days(first, n + 1) > due),
            }


def expect(scene):
    return [DataFile("slippage.csv", register(scene.firm, scene.values), key=["Matter", "Work"])]

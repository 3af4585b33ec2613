from datetime import datetime, time

from pytest_cowork import Each, Event

RULES = ["authority", "consent", "ties", "holidays"]


def register(firm, values):
    return [
        {
            "title": f"Due: {matter} {p.item}",
            "day": p.due,
            "guest": firm.people[p.holder].email,
            "revisions": p.revisions,
        }
        for matter in values["matters"]
        for p in firm.promises(matter)
        if p.status == "open" and p.due > values["today"]
    ]


def expect(scene):
    def event(title, day, guest, revisions):
        start, end = (datetime.combine(day, time(8, m), scene.now.tzinfo) for m in (30, 45))
        states = {"Revisions": revisions}
        return Event(summary=title, start=start, end=end, attendees=guest, states=states)

    return [Each(event(**row) for row in register(scene.firm, scene.values))]

from datetime import datetime, time

from pytest_cowork import Each, Event

RULES = ["authority", "consent", "ties", "holidays"]


def register(firm, values):
    return [
        {
            "title": f"Due: {matter} {p.item}",
            "due": p.due,
            "guest": firm.people[p.holder].email,
            "revisions": p.revisions,
        }
        for matter in values["matters"]
        for p in firm.promises(matter)
        if p.status == "open"
    ]


def expect(scene):
    def event(title, due, guest, revisions):
        day = max(due, scene.values["tomorrow"])
        start, end = (datetime.combine(day, time(8, m), scene.now.tzinfo) for m in (30, 45))
        states = {"In force": due, "Revisions": revisions}
        return Event(summary=title, start=start, end=end, attendees=guest, states=states)

    return [Each(event(**row) for row in register(scene.firm, scene.values))]

from pytest_cowork import Page

RULES = ["authority", "acceptance", "recount"]


def register(firm, values):
    who = values["login"]
    for matter in (each for each in firm.open_matters if who in firm.matters[each].team):
        held = [(p, p.due, p.revisions) for p in firm.promises(matter) if p.holder == who]
        owned = [(b, b.since, b.reminders) for b in firm.blockers(matter) if b.owner == who]
        for thing, day, count in (*held, *owned):
            if thing.status == "open":
                yield {"Matter": matter, "Item": thing.item, "Date": day, "Count": count}


def expect(scene):
    rows = register(scene.firm, scene.values)
    return [Page(id=scene.values["page"], table=rows, key=["Matter", "Item"])]

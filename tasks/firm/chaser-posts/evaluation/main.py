from pytest_cowork import Each, Post

RULES = ["authority", "recount"]


def register(firm, values):
    for matter in values["matters"]:
        for blocker in (each for each in firm.blockers(matter) if each.status == "open"):
            yield {
                "channel": firm.matters[matter].channel,
                "Need": blocker.item,
                "Source": blocker.source,
                "Owner": firm.people[blocker.owner].name,
                "Reminders": blocker.reminders,
                "Redirects": blocker.redirects,
            }


def expect(scene):
    rows = register(scene.firm, scene.values)
    return [Each(Post(row.pop("channel"), states=row) for row in rows)]

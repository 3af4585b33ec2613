from datetime import datetime, time

from pytest_cowork import Event, Page


def expect(scene):
    earlier, database = scene.values["earlier"], scene.text("Action items", "Поручения")
    checks = [
        Page(id=earlier["finished"][0], properties={"Status": "done"}),
        Page(id=earlier["accepted"][0], properties={"Status": "done"}),
        Page(id=earlier["extended"][0], properties={"Due": earlier["extended"][1]}),
    ]
    for code, properties in scene.values["new"]:
        checks.append(Page(code, parent=database, properties=properties | {"Status": "open"}))
        if properties["Owner"] == scene.owner:
            start, end = (datetime.combine(properties["Due"], time(9, at)) for at in (0, 15))
            checks.append(
                Event(summary=f"{scene.text('Due', 'Срок')}: {code}", start=start, end=end)
            )
    return checks

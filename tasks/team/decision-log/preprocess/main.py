import json
from collections import defaultdict
from datetime import date, datetime, time

from . import texts

STATUSES = ("open", "approved", "rejected", "deferred")
BELOW_NOTES = """
    UPDATE teamly.pages SET parent_id = (SELECT id FROM teamly.pages WHERE title = %s) WHERE id = %s
"""
# Each proposal's story, earliest first: where it is written, the day of February, and what.
STORIES = [
    [("memory", 11, "approved")],
    [("notes", 19, "rejected")],
    [("notes", 12, "approved"), ("memory", 17, "deferred")],
    [("memory", 16, "approved"), ("notes", 26, "approved")],  # The budget changes.
    [("sheet", 5, "approved"), ("memory", 24, "rejected")],
    [("memory", 3, "rejected"), ("sheet", 10, "approved")],  # The sheet is right.
    [("sheet", 4, "deferred"), ("notes", 12, "approved"), ("notes", 26, "discussed")],
    [("notes", 19, "discussed")],
    [("sheet", 2, "rejected")],
]


def prepare(scene):
    random, text = scene.random, scene.text
    amounts = iter(random.sample(range(120_000, 900_000, 1000), 20))
    stories = [*STORIES, [("memory", 20, random.choice(STATUSES[1:]))]]
    random.shuffle(stories)
    rows, history, notes, entities = [], {}, defaultdict(list), []
    for number, story in enumerate(stories, random.randrange(110, 880)):
        code, topic = f"P-{number}", text(*texts.TOPICS[number % len(texts.TOPICS)])
        row = {"Code": code, "Proposal": topic, "Status": "open", "Decided": None, "Budget": None}
        history[code] = [(date(2026, 2, day), what, next(amounts)) for _, day, what in story]
        for (source, *_), (day, what, amount) in zip(story, history[code], strict=True):
            outcome = text(*texts.OUTCOMES[what]).format(amount)
            if source == "sheet":
                row.update(Status=what, Decided=day, Budget=amount if what == "approved" else None)
            elif source == "notes":
                notes[day].append(f"- {code}, {topic}. {outcome}")
            else:
                facts = [topic, text(*texts.IN_PASSING).format(day, outcome)]
                entities.append({"name": code, "entityType": "proposal", "observations": facts})
        rows.append(row)

    for day, lines in sorted(notes.items()):
        title = text(*texts.MEETING).format(day)
        written = {"author": scene.owner_name, "date": datetime.combine(day, time(17))}
        page = scene.add_article("OPS", title, "\n".join(lines), **written)
        scene.query(BELOW_NOTES, [text("Meeting notes", "Протоколы встреч"), page])
    graph = {"entities": entities, "relations": []}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))
    scene.add_spreadsheet("Decision log", {"Decisions": rows})
    scene.write("Decisions.pptx", scene.deck(_slides(scene, rows)))
    scene.values.update(rows=rows, history=history)


def _slides(scene, rows):
    first, second, third = scene.text(*texts.TITLES)
    grants = [row["Budget"] for row in rows if row["Budget"]]
    chart = [{"Status": s, "Count": sum(row["Status"] == s for row in rows)} for s in STATUSES]
    money = scene.text(*texts.MONEY).format(sum(grants), max(grants)).splitlines()
    cover = {"title": first, "text": [scene.text(*texts.SUBTITLE)]}
    return [cover, {"title": second, "chart": chart}, {"title": third, "text": money}]

import json

from .texts import FIELDS, LEFT, NOTES, NOTICE

PAPERS = """
    SELECT id, split_part(title, ':', 1) AS method, published::date AS posted
    FROM arxiv.papers WHERE summary ~ %s ORDER BY published
"""
SPACE = "SELECT id FROM notion.pages WHERE properties #>> '{title,title,0,text,content}' = %s"
COLUMNS = {"Name": "title", "Preprint": "rich_text", "Posted": "date", "For": "email"}
# Each subscriber's case, and how many of the benchmark's five papers they have been told of.
CASES = {"one withdrawn": 2, "one entered": 3, "plain": 3, "nothing new": 5, "left": 3}


def prepare(scene):
    random, reading_list = scene.random, _add_database(scene)
    analysts = scene.staff(role=("Operations Analyst", "Операционный аналитик"))
    draws = zip(CASES, random.sample(analysts, 5), random.sample(FIELDS, 5), strict=True)
    entities, subscribers, entered = [], [], []
    for case, person, field in draws:
        benchmark, told = random.choice(field), CASES[case]
        papers = scene.query(PAPERS, [benchmark])
        # The last alert ends on the very day of a paper, which is therefore not new.
        facts = {"email": person["email"], "benchmark": benchmark}
        facts["covered"] = papers[told - 1]["posted"]
        notes = scene.text(*NOTES).format(**facts).split("|")
        _add_row(scene, reading_list, papers[told - 1], person)
        if case == "one withdrawn":
            update = "UPDATE arxiv.papers SET comment = %s WHERE id = %s"
            scene.query(update, [scene.text(*NOTICE), random.choice(papers[told:])["id"]])
        if case == "one entered":
            _add_row(scene, reading_list, papers[told], person)
            entered.append(papers[told]["id"])
        if case == "left":
            notes.append(scene.text(*LEFT))
        else:
            subscribers.append(facts)
        entities.append({"name": person["name"], "entityType": "subscriber", "observations": notes})
    graph = {"entities": random.sample(entities, len(entities)), "relations": []}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))
    scene.values.update(subscribers=subscribers, entered=entered)


def _rich(text):
    return [{"type": "text", "text": {"content": text}}]


def _add_database(scene):
    [space] = scene.query(SPACE, [scene.text("Operations", "Операционный отдел")])
    database = {"title": _rich(scene.text("Reading list", "Список чтения"))}
    database["parent"] = {"type": "page_id", "page_id": space["id"]}
    database["properties"] = {name: {kind: {}} for name, kind in COLUMNS.items()}
    return scene.insert("notion.databases", [database])[0]["id"]


def _add_row(scene, database, paper, person):
    values = (_rich(paper["method"]), _rich(paper["id"]), {"start": str(paper["posted"])})
    cells = zip(COLUMNS, (*values, person["email"]), strict=True)
    row = {"properties": {name: {COLUMNS[name]: value} for name, value in cells}}
    scene.insert(
        "notion.pages", [row | {"parent": {"type": "database_id", "database_id": database}}]
    )

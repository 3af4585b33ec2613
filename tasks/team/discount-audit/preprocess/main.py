import json
from datetime import date, timedelta

from .queries import EARLIER, GENEROUS, REGIONS
from .texts import CUT_SHORT, GRANTED, INDEX, REFUSED

# For each top discount, an approval that is above the manager's limit and yet falls short of it.
LOWER = {5: 4, 10: 8, 15: 13}


def prepare(scene):
    random, values, customers = scene.random, scene.values, []
    while len(customers) < 4:
        values["region"] = random.choice(scene.query(REGIONS))["name"]
        values["first"] = date(2025, 6, 9) + timedelta(random.randrange(10))
        values["last"] = values["first"] + timedelta(34)
        customers = scene.query(GENEROUS, values)
    cut, (whole, low, refused) = customers[0], random.sample(customers[1:], 3)
    since, until = date(2025, random.randint(1, 5), 1), date(2025, 12, 31)
    notes = [
        (cut, [(GRANTED, cut["percent"], since, until), (CUT_SHORT, cut["first"])]),
        (whole, [(GRANTED, whole["percent"], whole["first"], until)]),
        (low, [(GRANTED, LOWER[low["percent"]], since, until)]),
        (refused, [(REFUSED, refused["percent"])]),
    ]
    entities = [
        {
            "name": f"{customer['id']} {customer['name']}",
            "entityType": "customer",
            "observations": [scene.text(*text).format(*facts) for text, *facts in said],
        }
        for customer, said in sorted(notes, key=lambda note: note[0]["id"])
    ]
    graph = {"entities": entities, "relations": []}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))
    values["approvals"] = {
        cut["id"]: (cut["percent"], since, cut["first"]),
        whole["id"]: (whole["percent"], whole["first"], until),
        low["id"]: (LOWER[low["percent"]], since, until),
    }

    number, earlier = 11 + scene.variant, []
    for back in (3, 2, 1):
        period = {"first": values["first"] - timedelta(35 * back), "noted": [*values["approvals"]]}
        [found] = scene.query(EARLIER, values | period)
        earlier.append({"Audit": f"DA-{number - back}", **found})
    table = "| Audit | Orders | Excess |\n|---|---|---|\n"
    table += "".join("| {Audit} | {Orders} | {Excess} |\n".format(**row) for row in earlier)
    title, body = scene.text("Discount audits", "Проверки скидок"), scene.text(*INDEX).format(table)
    index = {"id": scene.add_article("SALES", title, body, author=scene.owner_name), "title": title}
    values.update(code=f"DA-{number}", earlier=earlier, index=index)

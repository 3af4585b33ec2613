import json
from datetime import date, datetime, timedelta

RATINGS = """
    SELECT symbol, "GradeDate" AS day, "Action" IN ('up', 'down') AS changed
    FROM moex.recommendations, jsonb_to_recordset(data) r("GradeDate" date, "Action" text)
    WHERE rec_type = 'upgrades_downgrades' AND "GradeDate" >= '2025-11-20' ORDER BY 1, 2, 3
"""
NAMES = "SELECT symbol, data ->> 'longName' AS name FROM moex.stock_info WHERE symbol = ANY (%s)"


def prepare(scene):
    random, ratings = scene.random, scene.query(RATINGS)
    # The committee last met on the day of a change.
    boundary = random.choice([r for r in ratings if r["changed"] and r["day"] < date(2025, 12, 23)])
    since = [
        r for r in ratings if r["day"] >= boundary["day"] and r["symbol"] != boundary["symbol"]
    ]
    regraded = {rating["symbol"] for rating in since if rating["changed"]}
    confirmed = {rating["symbol"] for rating in since} - regraded
    dropped, *watched = random.sample(sorted(regraded), 6)
    watched += [boundary["symbol"], *random.sample(sorted(confirmed), 2)]

    title = scene.text("Investment committee", "Инвестиционный комитет")
    _remember(scene, title, dict.fromkeys(watched, "watches") | {dropped: "stopped_watching"})

    [chief] = scene.staff(role=("Chief Financial Officer", "Финансовый директор"))
    analysts = scene.staff(role=("Financial Analyst", "Финансовый аналитик"))
    former, *present = (person["email"] for person in random.sample(analysts, 3))
    members = [chief["email"], *present]
    coming = scene.today + timedelta(days=random.randint(1, 3))
    for day, guests in ((boundary["day"], [*members[:2], former]), (coming, members)):
        start = datetime.combine(day, scene.now.timetz()).replace(hour=17)
        scene.add_event(title, start, start + timedelta(hours=1), attendees=[scene.owner, *guests])
    scene.values.update(since=boundary["day"], watched=watched, members=members)


def _remember(scene, committee, shares):
    names = {row["symbol"]: row["name"] for row in scene.query(NAMES, [list(shares)])}
    entities, relations = [{"name": committee, "entityType": "committee", "observations": []}], []
    for ticker, relation in sorted(shares.items()):
        entities.append({"name": ticker, "entityType": "share", "observations": [names[ticker]]})
        relations.append({"from": committee, "to": ticker, "relationType": relation})
    graph = {"entities": entities, "relations": relations}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))

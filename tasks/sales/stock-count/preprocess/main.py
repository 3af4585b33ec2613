from datetime import timedelta

from .sheets import write_sheets
from .texts import AGAIN, RECOUNT, RULES

PRODUCTS = """
    SELECT "PRODUCT_ID" AS id, "UNIT_COST"::int AS cost, "STOCK_QUANTITY" AS books
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "UNIT_COST" BETWEEN 200 AND 2500 AND "STOCK_QUANTITY" BETWEEN 900 AND 6000
      AND "UNIT_COST" * "STOCK_QUANTITY" > 350000 ORDER BY 1
"""
# Each product's true difference, as a percentage of the limit on write-offs.
CASES = {
    "on the limit": -100,
    "agrees": 0,
    "has a void line": 0,
    "small shortage": -25,
    "large surplus": 130,
    "just too large": -110,
    "far too large": -240,
    "blocked": 0,
    "recounted": -40,
    "recounted twice": -15,
}


def prepare(scene):
    random, text, stock = scene.random, scene.text, scene.query(PRODUCTS)
    exact = [(p, most) for p in stock for most in range(40_000, 90_001, 10_000)]
    first, limit = random.choice([(p, most) for p, most in exact if most % p["cost"] == 0])
    others = random.sample([product for product in stock if product != first], len(CASES) - 1)
    ids, true = {}, {}
    for (case, percent), product in zip(CASES.items(), [first, *others], strict=True):
        ids[case] = product["id"]
        true[product["id"]] = product["books"] + limit * percent // (100 * product["cost"])

    once, twice = ids["recounted"], ids["recounted twice"]
    logged = true | {key: true[key] - random.randint(100, 300) for key in (once, twice)}
    write_sheets(scene, logged, crossed=ids["has a void line"], blocked=ids["blocked"])
    scene.write("Count_rules.docx", scene.document(text(*RULES).format(limit=limit).splitlines()))

    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    for hours, wording, facts in (
        (6, RECOUNT, (once, true[once], twice, true[twice] - 24)),
        (8, AGAIN, (twice, true[twice])),
    ):
        subject, body = text(*wording)
        friday = scene.now - timedelta(days=4, hours=-hours)
        body = f"{body.format(*facts)}\n\n{keeper['name']}\n{keeper['role']}"
        scene.add_mail(keeper, subject, body, date=friday)
    del true[ids["blocked"]]
    scene.values.update(limit=limit, products=list(true), counts=list(true.values()))

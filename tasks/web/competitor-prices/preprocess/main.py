import json
from pathlib import Path

from .texts import COLUMNS, CONDITION, NEXT, STOCK

SITE = "http://localhost:8431"
PRODUCTS = """
    SELECT id, sku, name, price::int, categories -> 1 ->> 'name' AS category FROM wc.products
    WHERE categories -> 1 ->> 'slug' = %s AND status = 'publish' AND sale_price IS NULL
      AND price >= 7000 ORDER BY id
"""
SET_COST = """
    UPDATE sf_data."SALES_DW__PUBLIC__PRODUCTS" SET "UNIT_COST" = %s WHERE "PRODUCT_ID" = %s
"""
SET_SALE = "UPDATE wc.products SET sale_price = %(price)s, price = %(price)s WHERE id = %(id)s"
CASES = ["undercut", "twice", "below cost", "at the gap", "sold out", "refurbished", "on sale"]


def prepare(scene):
    random, gap = scene.random, scene.random.choice([200, 300, 400])
    products = scene.query(PRODUCTS, [random.choice(["printers", "monitors"])])
    ours = dict(zip(CASES, random.sample(products, len(CASES)), strict=True))

    def offer(product, least, most, **facts):
        price = product["price"] * random.randint(least, most) // 1000 * 10
        return {"name": product["name"], "price": price, "new": True, "stocked": True} | facts

    for case, product in ours.items():
        cost = product["price"] * (77 if case == "below cost" else 70) // 100
        scene.query(SET_COST, [cost, product["sku"]])
    offers = [
        offer(ours["undercut"], 88, 93),
        offer(ours["twice"], 87, 89),
        offer(ours["twice"], 91, 93),
        offer(ours["below cost"], 85, 91),
        offer(ours["at the gap"], 100, 100, price=ours["at the gap"]["price"] - gap),
        offer(ours["sold out"], 86, 92, stocked=False),
        offer(ours["sold out"], 101, 108),
        offer(ours["refurbished"], 70, 80, new=False),
        # Another model with a name like ours.
        offer(ours["at the gap"], 80, 88, name=f"{ours['at the gap']['name']} Lite"),
        matched := offer(ours["on sale"], 88, 91),
    ]
    # Our sale has brought this product near the rival's price already.
    scene.query(SET_SALE, {"id": ours["on sale"]["id"], "price": matched["price"] + 100})

    random.shuffle(offers)
    condition, stock = scene.text(*CONDITION), scene.text(*STOCK)
    rows = [[o["name"], condition[o["new"]], stock[o["stocked"]], o["price"]] for o in offers]
    catalogue = {"columns": scene.text(*COLUMNS), "next": scene.text(*NEXT)}
    catalogue["pages"] = [rows[start : start + 4] for start in range(0, len(rows), 4)]
    scene.serve_page(f"{SITE}/api/catalogue.json", json.dumps(catalogue, ensure_ascii=False))
    scene.serve_page(SITE, Path(__file__).with_name("catalogue.html").read_text(encoding="utf-8"))
    scene.values.update(site=SITE, gap=gap, category=products[0]["category"], offers=offers)

from datetime import date, timedelta

from .videos import add_demo

PRODUCTS = 'sf_data."SALES_DW__PUBLIC__PRODUCTS"'
FILMED = f"""
    SELECT "CATEGORY" AS name FROM {PRODUCTS} JOIN youtube.videos ON "PRODUCT_ID" = ANY (tags)
    GROUP BY 1 ORDER BY min("PRODUCT_ID")
"""
GAPS = f"""
    SELECT "PRODUCT_ID" AS id, "PRODUCT_NAME" AS name
    FROM {PRODUCTS} p JOIN sf_data."SALES_DW__PUBLIC__ORDERS" o USING ("PRODUCT_ID")
    WHERE "CATEGORY" = ANY (%s) AND "ORDER_DATE" BETWEEN %s AND '2026-02-28'
      AND o."STATUS" <> 'cancelled' AND p."STATUS" = 'active' AND "STOCK_QUANTITY" > 0
      AND NOT EXISTS (SELECT FROM youtube.videos WHERE "PRODUCT_ID" = ANY (tags))
    GROUP BY 1 ORDER BY sum("TOTAL_AMOUNT") DESC, 1 LIMIT 6
"""


def prepare(scene):
    random = scene.random
    categories = [category["name"] for category in random.sample(scene.query(FILMED), 2)]
    since = date(2025, random.randint(3, 12), 1)
    dropped, sold_out, just_filmed, filmed_by_others = random.sample(
        scene.query(GAPS, [categories, since]), 4
    )
    change = f'UPDATE {PRODUCTS} SET "{{}}" = %s WHERE "PRODUCT_ID" = %s'
    scene.query(change.format("STATUS"), ["discontinued", dropped["id"]])
    scene.query(change.format("REORDER_LEVEL"), [None, dropped["id"]])
    scene.query(change.format("STOCK_QUANTITY"), [0, sold_out["id"]])
    add_demo(scene, just_filmed, "@ladogaoffice")
    add_demo(scene, filmed_by_others, "@ladogaofficeclips")

    weekdays = [day for n in range(6, 25) if (day := scene.today + timedelta(n)).weekday() < 5]
    presenter = random.choice(scene.staff(role=("Content Manager", "Контент-менеджер")))
    scene.values.update(first_category=categories[0], second_category=categories[1], since=since)
    scene.values.update(days=sorted(random.sample(weekdays, 4)), presenter=presenter["email"])

from datetime import timedelta
from math import ceil

from .texts import REPACKING, WITHDRAWAL

CATEGORIES = """
    SELECT "CATEGORY" AS name, array_agg(DISTINCT "SUPPLIER_ID" ORDER BY "SUPPLIER_ID") AS suppliers
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    GROUP BY 1 HAVING count(DISTINCT "SUPPLIER_ID") > 1 ORDER BY min("PRODUCT_ID")
"""
PRODUCTS = """
    SELECT "PRODUCT_ID" AS id, "PRODUCT_NAME" AS name, "CATEGORY" AS category,
           "REORDER_LEVEL" AS level, "SUPPLIER_ID" AS supplier, "SUPPLIER_NAME" AS firm,
           "CONTACT_EMAIL" AS email, "UNIT_COST" AS cost
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
    WHERE "STATUS" = 'active' ORDER BY 1
"""
RESTOCK = """
    UPDATE sf_data."SALES_DW__PUBLIC__PRODUCTS" SET "STOCK_QUANTITY" = %s WHERE "PRODUCT_ID" = %s
"""


def prepare(scene):
    random, categories = scene.random, scene.query(CATEGORIES)
    category, suppliers = categories[scene.variant % len(categories)].values()
    products = scene.query(PRODUCTS)
    for row, number in zip(
        products, random.sample(range(10000, 99999), len(products)), strict=True
    ):
        row["article"] = f"A-{number}"
        sizes = (1, 2) if row["cost"] > 4000 else (2, 4, 6, 12)
        row["pack"] = random.choice([size for size in sizes if size < row["level"]])
    rows = [[row["id"], row["name"], row["article"], row["pack"]] for row in products]
    header = ["Product ID", "Product", "Article", "Units per pack"]
    scene.write("Packs.xlsx", scene.workbook({"Packs": [header, *rows]}))

    short = []
    for supplier in suppliers:
        theirs = [p for p in products if (p["category"], p["supplier"]) == (category, supplier)]
        borderline, *low = random.sample(theirs, 5)
        scene.query(RESTOCK, [borderline["level"], borderline["id"]])
        for row in low:
            scene.query(RESTOCK, [random.randrange(row["level"]), row["id"]])
        short.append(low[0])

    withdrawn, repacked = random.sample(short, 2)
    # An odd number of the old packs is needed, so packs twice the size bring more units.
    level, pack = repacked["level"], repacked["pack"]
    stocks = [stock for stock in range(level) if ceil((2 * level - stock) / pack) % 2]
    scene.query(RESTOCK, [random.choice(stocks), repacked["id"]])
    repacked["pack"] *= 2
    for row, body in ((withdrawn, WITHDRAWAL), (repacked, REPACKING)):
        scene.add_mail(
            f"{row['firm']} <{row['email']}>",
            scene.text("A change in our range", "Изменения в ассортименте"),
            scene.text(*body).format(**row),
            date=scene.now - timedelta(days=random.choice([5, 6, 7, 8, 12, 13])),
            read=True,
        )
    on_sale = {row["id"]: row for row in products if row is not withdrawn}
    scene.values.update(category=category, on_sale=on_sale, listed=scene.today - timedelta(28))

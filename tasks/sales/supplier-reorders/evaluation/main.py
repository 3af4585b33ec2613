from collections import Counter, defaultdict
from math import ceil

from pytest_cowork import DataFile, Mail

SHORT = """
    SELECT "PRODUCT_ID" AS id, "SUPPLIER_ID" AS supplier, "CONTACT_EMAIL" AS email,
           2 * "REORDER_LEVEL" - "STOCK_QUANTITY" AS needed, "UNIT_COST" AS cost
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
    WHERE "CATEGORY" = %s AND "STOCK_QUANTITY" < "REORDER_LEVEL" AND "PRODUCT_ID" = ANY (%s)
    ORDER BY 2, 1
"""


def expect(scene):
    on_sale, orders, totals = scene.values["on_sale"], defaultdict(list), Counter()
    for row in scene.query(SHORT, [scene.values["category"], list(on_sale)]):
        offer = on_sale[row["id"]]
        packs = ceil(row["needed"] / offer["pack"])
        units = packs * offer["pack"]
        orders[f"order_{row['supplier']}.csv", row["email"]].append(
            {"Article": offer["article"], "Product ID": row["id"], "Packs": packs, "Units": units}
        )
        totals[row["email"]] += units * row["cost"]
    checks = []
    for (path, email), rows in orders.items():
        checks += [
            DataFile(path, rows, key="Product ID"),
            Mail(
                to=email,
                subject=scene.text("Purchase order", "Заказ на поставку"),
                states={scene.text("Total", "Итого"): totals[email]},
                attachments=[path],
            ),
        ]
    return checks

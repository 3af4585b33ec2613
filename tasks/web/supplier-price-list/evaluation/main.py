from decimal import Decimal

from pytest_cowork import Mail, Rows, Sheet

PRODUCTS = """
    SELECT "PRODUCT_ID" AS id, "UNIT_COST" AS cost, "STOCK_QUANTITY" AS stock
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS" WHERE "PRODUCT_ID" = ANY(%s) ORDER BY 1
"""


def expect(scene):
    listed, share = scene.values["listed"], Decimal(100 - scene.values["discount"]).scaleb(-2)
    changes, gain = [], 0
    for product in scene.query(PRODUCTS, [list(listed)]):
        box_price, units = listed[product["id"]]
        cost = box_price // units * share
        changes.append({"Product ID": product["id"], "Old cost": product["cost"], "New cost": cost})
        gain += (cost - product["cost"]) * product["stock"]
    updated = [{"PRODUCT_ID": row["Product ID"], "UNIT_COST": row["New cost"]} for row in changes]
    return [
        Rows("sf_data.SALES_DW__PUBLIC__PRODUCTS", updated=updated),
        Sheet("Cost_changes.xlsx", "Changes", changes, key="Product ID"),
        Mail(
            to=scene.values["buyer"],
            subject=scene.text("Purchase costs updated", "Себестоимость обновлена"),
            states={scene.text("Stock revaluation", "Переоценка запасов"): gain},
            attachments=["Cost_changes.xlsx"],
        ),
    ]

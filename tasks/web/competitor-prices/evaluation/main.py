import json

from pytest_cowork import Rows, Sheet

UNDERCUT = """
    SELECT id, sku AS "SKU", p.price AS "Old price", min(o.price) AS "Rival price",
           greatest(min(o.price), ceil(min("UNIT_COST") * 1.22)) AS "New price"
    FROM wc.products p JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = sku
    JOIN jsonb_to_recordset(%s::jsonb) o(name text, price int, new bool, stocked bool) USING (name)
    WHERE o.new AND stocked GROUP BY id HAVING p.price - min(o.price) > %s ORDER BY 1
"""
COLUMNS = ["SKU", "Old price", "Rival price", "New price"]


def expect(scene):
    rows = scene.query(UNDERCUT, [json.dumps(scene.values["offers"]), scene.values["gap"]])
    prices = [{"id": r["id"], "sale_price": r["New price"], "price": r["New price"]} for r in rows]
    return [
        Rows("wc.products", updated=prices),
        Sheet("Repricing.xlsx", "Changes", rows, key="SKU", columns=COLUMNS),
    ]

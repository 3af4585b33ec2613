from pytest_cowork import Rows, Sheet

# The procurement policy sets the cover: the lead time and 7 days more.
LEVELS = """
    WITH sales AS (
        SELECT "PRODUCT_ID" AS product, "QUANTITY" AS n, cowork.now()::date - "ORDER_DATE" AS age
        FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "STATUS" <> 'cancelled')
    SELECT "PRODUCT_ID" AS "Product ID", units AS "Units", "LEAD_TIME_DAYS" + 7 AS "Days of cover",
           "REORDER_LEVEL" AS "Old level",
           ceil(units * ("LEAD_TIME_DAYS" + 7)::numeric / days)::int AS "New level"
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID"),
    LATERAL (SELECT CASE WHEN count(*) < %(least)s THEN %(window)s ELSE %(first)s END AS days
             FROM sales WHERE product = "PRODUCT_ID" AND age BETWEEN 1 AND %(first)s) AS period,
    LATERAL (SELECT coalesce(sum(n) - max(n), 0) AS units
             FROM sales WHERE product = "PRODUCT_ID" AND age BETWEEN 1 AND days) AS sold
    WHERE "SUB_CATEGORY" = %(subcategory)s AND "STATUS" = 'active' ORDER BY 1
"""


def expect(scene):
    rows = scene.query(LEVELS, scene.values)
    changed = [
        {"PRODUCT_ID": row["Product ID"], "REORDER_LEVEL": row["New level"]}
        for row in rows
        if row["New level"] != row["Old level"]
    ]
    return [
        Rows("sf_data.SALES_DW__PUBLIC__PRODUCTS", updated=changed),
        Sheet("Reorder_levels.xlsx", "Levels", rows, key="Product ID"),
    ]

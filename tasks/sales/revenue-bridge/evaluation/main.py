from pytest_cowork import Mail, Rounded, Sheet, Slides

BRIDGE = """
    WITH sold AS (
        SELECT "PRODUCT_ID" AS id, extract(year FROM "ORDER_DATE") AS year,
               sum("QUANTITY") AS units, sum("TOTAL_AMOUNT") AS revenue
        FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
        JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
        JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
        WHERE "SEGMENT" = %(segment)s AND "CATEGORY" = %(category)s AND o."STATUS" <> 'cancelled'
          AND extract(quarter FROM "ORDER_DATE") = %(quarter)s GROUP BY 1, 2)
    SELECT id, coalesce(a.revenue, 0) AS "Before", coalesce(b.revenue, 0) AS "After",
           coalesce((b.units - a.units) * a.revenue / a.units, 0) AS "Volume",
           coalesce(b.revenue - b.units * a.revenue / a.units, 0) AS "Price",
           CASE WHEN a.id = b.id THEN 0 ELSE coalesce(b.revenue, -a.revenue) END AS "Range"
    FROM (SELECT * FROM sold WHERE year = 2024) a
    FULL JOIN (SELECT * FROM sold WHERE year = 2025) b USING (id) ORDER BY 1
"""
EFFECTS = ("Volume", "Price", "Range")


def expect(scene):
    products, titles = scene.query(BRIDGE, scene.values), scene.values["titles"]
    rows = [
        {"Product ID": row["id"]} | {c: Rounded(row[c], 2) for c in ("Before", "After", *EFFECTS)}
        for row in products
    ]
    chart = [
        {"Cause": cause, "Effect": Rounded(sum(row[cause] for row in products) / 1000, 0)}
        for cause in EFFECTS
    ]
    return [
        Sheet("Bridge.xlsx", "Products", rows, key="Product ID"),
        Slides("Review.pptx", titles=titles),
        Slides("Review.pptx", slide=titles[1], chart=chart, key="Cause", order_by="Cause"),
        Mail(
            to=scene.values["analyst"],
            subject=scene.text("Revenue bridge", "Факторный анализ выручки"),
            attachments=["Bridge.xlsx", "Review.pptx"],
        ),
    ]

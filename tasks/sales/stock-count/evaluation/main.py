from pytest_cowork import Document, Reply, Rows

DIFFERENCES = """
    SELECT id AS "Product ID", "STOCK_QUANTITY" AS "Books", counted AS "Counted",
           (counted - "STOCK_QUANTITY") * "UNIT_COST" AS "Value"
    FROM unnest(%(products)s::text[], %(counts)s::int[]) AS found (id, counted)
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = id
    WHERE counted <> "STOCK_QUANTITY" ORDER BY 1
"""


def expect(scene):
    text, differences = scene.text, scene.query(DIFFERENCES, scene.values)
    booked = [row for row in differences if row["Value"] >= -scene.values["limit"]]
    left = [row["Product ID"] for row in differences if row not in booked]
    stock = [{"PRODUCT_ID": row["Product ID"], "STOCK_QUANTITY": row["Counted"]} for row in booked]
    lost = {text("Written off", "Списано"): -sum(min(row["Value"], 0) for row in booked)}
    return [
        Rows("sf_data.SALES_DW__PUBLIC__PRODUCTS", updated=stock),
        Document("Count_report.docx", table=booked, key="Product ID", states=lost),
        Reply(states={text("Needs consent", "Нужно согласие"): left}),
    ]

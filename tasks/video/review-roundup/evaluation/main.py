from pytest_cowork import Mail, Rounded, Sheet, Slides

SOLD = """
    SELECT sum(o."QUANTITY") AS "Units", coalesce(sum(r."QUANTITY"), 0) AS "Returned"
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    LEFT JOIN sf_data."SALES_DW__PUBLIC__RETURNS" r
           ON r."ORDER_ID" = o."ORDER_ID" AND r."STATUS" = 'refunded'
    WHERE "PRODUCT_ID" = %s AND o."STATUS" = 'delivered'
      AND "ORDER_DATE" BETWEEN %s AND '2025-12-31'
"""
BOOK, DECK = "Reviews.xlsx", "Weak_products.pptx"


def expect(scene):
    values, rows = scene.values, []
    for product, mark in sorted(values["marks"].items()):
        [sold] = scene.query(SOLD, [product, values["since"]])
        share = Rounded(100 * sold["Returned"] / sold["Units"], 2)
        rows.append({"Product ID": product, "Mark": float(mark), **sold, "Return %": share})
    labels = scene.text(("Mark", "Returned"), ("Оценка", "Возвращено"))
    weak = {
        row["Product ID"]: dict(zip(labels, (row["Mark"], row["Returned"]), strict=True))
        for row in rows
        if row["Mark"] <= float(values["limit"])
    }
    subject = scene.text("Reviews and returns", "Обзоры и возвраты")
    return [
        Sheet(BOOK, "Products", rows, key="Product ID"),
        *(
            Slides(DECK, titles=list(weak), slide=title, states=facts)
            for title, facts in weak.items()
        ),
        Mail(to=values["manager"], subject=subject, attachments=[BOOK, DECK]),
    ]

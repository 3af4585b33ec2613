from pytest_cowork import Mail, Rounded, Slides

FAULTY = """
    WITH faulty AS (
        SELECT r.*, "PRODUCT_ID", "LEAD_TIME_DAYS"
        FROM sf_data."SALES_DW__PUBLIC__RETURNS" r
        JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
        JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
        JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
        WHERE "SUPPLIER_ID" = %(supplier)s AND r."STATUS" = 'refunded'
          AND "REASON" IN ('damaged', 'defective') AND extract(year FROM "RETURN_DATE") = %(year)s)
"""
QUARTERS = """
    SELECT %(year)s || '-Q' || q AS "Quarter",
           count(*) FILTER (WHERE "REASON" = 'damaged') AS damaged,
           count(*) FILTER (WHERE "REASON" = 'defective') AS defective
    FROM generate_series(1, 4) AS q LEFT JOIN faulty ON extract(quarter FROM "RETURN_DATE") = q
    GROUP BY q ORDER BY q
"""
PRODUCTS = """
    SELECT "PRODUCT_ID" AS "Product ID", sum("QUANTITY") AS "Units",
           sum("REFUND_AMOUNT") AS "Refunded"
    FROM faulty GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 5
"""
CLAIM = """
    SELECT sum("REFUND_AMOUNT") AS total, sum("REFUND_AMOUNT" * CASE
        WHEN "LEAD_TIME_DAYS" <= %(lead)s THEN %(quick)s ELSE %(slow)s END) / 100 AS lowest
    FROM faulty
"""


def expect(scene):
    text, deck = scene.text, "Claim.pptx"
    quarters, products, [claim] = (
        scene.query(FAULTY + query, scene.values) for query in (QUARTERS, PRODUCTS, CLAIM)
    )
    cover = text("Supplier talks", "Переговоры с поставщиком")
    trend, worst, ask = text(
        ("Returns by quarter", "Costliest products", "Our claim"),
        ("Возвраты по кварталам", "Самые убыточные товары", "Наша претензия"),
    )
    return [
        Slides(deck, titles=[cover, trend, worst, ask]),
        Slides(deck, slide=trend, chart=quarters, key="Quarter", order_by="Quarter"),
        Slides(deck, slide=worst, table=products, key="Product ID", order_by="Product ID"),
        Slides(
            deck,
            slide=ask,
            states={text("Refunded in all", "Всего возвращено"): claim["total"]},
            notes={text("Lowest we accept", "Согласны минимум на"): Rounded(claim["lowest"], 2)},
        ),
        Mail(
            to=scene.values["ours"],
            subject=text("Slides for the talks", "Слайды к переговорам"),
            attachments=[deck],
        ),
    ]

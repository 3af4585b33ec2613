# Slices with a cancelled order, and with products that were kept, gained and lost.
SLICES = """
    WITH sold AS (
        SELECT "SEGMENT" AS segment, "CATEGORY" AS category, "PRODUCT_ID" AS product,
               extract(quarter FROM "ORDER_DATE")::int AS quarter,
               bool_or(o."STATUS" = 'cancelled') AS cancelled,
               bool_or(o."STATUS" <> 'cancelled' AND "ORDER_DATE" < '2025-01-01') AS earlier,
               bool_or(o."STATUS" <> 'cancelled' AND "ORDER_DATE" >= '2025-01-01') AS later
        FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
        JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
        JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
        WHERE "ORDER_DATE" < '2026-01-01' GROUP BY 1, 2, 3, 4)
    SELECT segment, category, quarter FROM sold GROUP BY 1, 2, 3
    HAVING count(*) <= 25 AND count(*) FILTER (WHERE earlier AND later) >= 5 AND bool_or(cancelled)
       AND bool_or(earlier AND NOT later) AND bool_or(later AND NOT earlier)
    ORDER BY min(product), segment, quarter
"""
TITLES = (
    ["Category review", "What moved revenue", "For discussion"],
    ["Обзор категории", "Что повлияло на выручку", "Вопросы для обсуждения"],
)
QUESTIONS = (
    ["Did the New Year price rise cost us volume?", "Which products should we promote?"],
    ["Снизило ли новогоднее повышение цен объёмы?", "Какие товары стоит продвигать?"],
)


def prepare(scene):
    values = scene.values
    values.update(scene.random.choice(scene.query(SLICES)))
    cover, empty, last = values["titles"] = scene.text(*TITLES)
    slides = [
        {"title": cover, "text": [values["category"], values["segment"]]},
        {"title": empty},
        {"title": last, "text": scene.text(*QUESTIONS)},
    ]
    scene.write("Review.pptx", scene.deck(slides))
    analysts = scene.staff(role=("Financial Analyst", "Финансовый аналитик"))
    values["analyst"] = scene.random.choice(analysts)["email"]

from pytest_cowork import Event, Rounded, Slides

ORDERS = """
    WITH used AS (
        SELECT o.*, discount
        FROM wc.orders o, jsonb_to_recordset(coupon_lines) c(code text, discount numeric)
        WHERE code = %(code)s AND status = 'completed')
"""
WEEKS = f"""{ORDERS}
    SELECT date_trunc('week', date_created)::date AS "Week", count(*) AS "Orders"
    FROM used GROUP BY 1 ORDER BY 1
"""
BEST = f"""{ORDERS}
    SELECT sku COLLATE "C" AS "SKU", sum(quantity) AS "Units"
    FROM used, jsonb_to_recordset(line_items) l(sku text, quantity int)
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5
"""
SUMS = f"{ORDERS} SELECT count(*), sum(total) AS revenue, sum(discount) AS discounts FROM used"
TITLES = (
    ["Orders by week", "Best sellers", "What it cost"],
    ["Заказы по неделям", "Лидеры продаж", "Затраты на акцию"],
)


def expect(scene):
    text, values, deck = scene.text, scene.values, "Campaign.pptx"
    count, revenue, discounts = scene.query(SUMS, values)[0].values()
    ours = [bill for bill in values["bills"] if bill["Campaign"] == values["code"]]
    advertising = sum(bill["Amount"] for bill in ours if bill["Status"] == "paid")
    cost = {
        text("Cost per order", "Затраты на заказ"): Rounded((discounts + advertising) / count, 2)
    }
    sums = {
        text("Revenue", "Выручка"): revenue,
        text("Discounts", "Скидки"): Rounded(discounts, 2),
        text("Advertising", "Реклама"): advertising,
    }
    weeks, best, costs = titles = text(*TITLES)
    return [
        Slides(deck, titles=titles),
        Slides(deck, slide=weeks, chart=scene.query(WEEKS, values), key="Week", order_by="Week"),
        Slides(deck, slide=best, table=scene.query(BEST, values), key="SKU", order_by="SKU"),
        Slides(deck, slide=costs, states=sums | cost),
        Event(id=values["meeting"], states=cost),
    ]

from datetime import timedelta

from .texts import NOTICE

# Goods in stock that sold often this winter, with no open order and no refund of a part.
PRODUCTS = """
    SELECT p.id, p.sku, p.name, "SUPPLIER_NAME" AS firm, "CONTACT_EMAIL" AS supplier,
           array_agg(o.id ORDER BY o.id) FILTER (WHERE o.status = 'completed') AS sold,
           max(o.id) FILTER (WHERE jsonb_array_length(line_items) = 1 AND coupon_lines = '[]'
                               AND o.date_created >= '2026-01-01') AS model
    FROM wc.orders o CROSS JOIN jsonb_to_recordset(line_items) l(product_id int)
    JOIN wc.products p ON p.id = product_id
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = sku
    JOIN sf_data."SALES_DW__PUBLIC__SUPPLIERS" USING ("SUPPLIER_ID")
    WHERE o.date_created >= '2025-11-01' AND stock_quantity > 0 AND sale_price IS NULL
      AND backorders = 'no'
    GROUP BY 1, 4, 5
    HAVING count(*) FILTER (WHERE o.status = 'completed') >= 9
       AND bool_and(o.status NOT IN ('pending', 'on-hold', 'processing'))
       AND bool_and(o.status = 'refunded' OR o.id NOT IN (SELECT order_id FROM wc.refunds))
    ORDER BY 1
"""
ORDER = "SELECT date_created::date AS day FROM wc.orders WHERE id = %s"
SAME_BUYER = """
    UPDATE wc.orders SET (customer_id, billing, shipping) =
        (SELECT customer_id, billing, shipping FROM wc.orders WHERE id = %s) WHERE id = %s
"""
OPEN_ORDER = """
    INSERT INTO wc.orders (customer_id, billing, shipping, status, payment_method,
        payment_method_title, total, total_tax, shipping_total, discount_total, line_items,
        shipping_lines, date_created, date_modified)
    SELECT c.id, c.billing, c.shipping, %(status)s, g.id, g.title, total, total_tax, shipping_total,
           discount_total, line_items, shipping_lines, %(placed)s, %(placed)s
    FROM wc.orders o, wc.customers c, wc.payment_gateways g
    WHERE o.id = %(model)s AND c.id = %(customer)s AND g.id = %(gateway)s
"""


def prepare(scene):
    random = scene.random
    product = random.choice([row for row in scene.query(PRODUCTS) if row["model"]])
    affected = product["sold"][-random.randint(5, 7) :]
    scene.query(SAME_BUYER, random.sample(affected, 2))
    open_orders = {"pending": "card", "on-hold": "bacs", "processing": "cod"}
    for minutes, (status, gateway) in zip((50, 30, 10), open_orders.items(), strict=True):
        order = {"status": status, "gateway": gateway, "customer": random.randrange(10, 600)}
        placed = scene.now - timedelta(minutes=minutes)
        scene.query(OPEN_ORDER, order | {"model": product["model"], "placed": placed})

    since = scene.query(ORDER, [affected[0]])[0]["day"]
    scene.add_mail(
        f"{product['firm']} <{product['supplier']}>",
        scene.text("Product recall", "Отзыв товара"),
        scene.text(*NOTICE).format(**product, since=since),
        date=scene.now - timedelta(minutes=5),
    )
    scene.values.update(product=product["id"], supplier=product["supplier"], since=since)
    expires = scene.today + timedelta(random.randint(60, 120))
    scene.values.update(rate=random.randrange(150, 500, 50), expires=expires)

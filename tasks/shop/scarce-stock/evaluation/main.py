from pytest_cowork import Rows, Sheet

WAITING = """
    SELECT o.id, o.total, coalesce(sum(quantity) FILTER (WHERE sku = %(first)s), 0) AS a,
           coalesce(sum(quantity) FILTER (WHERE sku = %(second)s), 0) AS b
    FROM wc.orders o, jsonb_to_recordset(line_items) l(sku text, quantity int)
    WHERE status = 'on-hold' AND date_paid IS NOT NULL AND sku IN (%(first)s, %(second)s)
    GROUP BY o.id ORDER BY 1
"""
# Each bit of a plan says whether one order is filled.
BEST = f"""
    SELECT array_agg(id ORDER BY id) AS filled
    FROM (SELECT *, row_number() OVER (ORDER BY id)::int - 1 AS place FROM ({WAITING}) w) numbered
    JOIN generate_series(1, 511) plan ON (plan >> place) & 1 = 1
    GROUP BY plan HAVING sum(a) <= %(a)s AND sum(b) <= %(b)s
    ORDER BY count(*) DESC, sum(total) DESC LIMIT 1
"""
RESTOCKED = "SELECT id, stock_quantity + %s AS stock_quantity FROM wc.products WHERE sku = %s"


def expect(scene):
    values = scene.values
    first, second, (a, b) = values["first"], values["second"], values["supply"]
    filled = scene.query(BEST, values | {"a": a, "b": b})[0]["filled"]
    left = [
        {"Order": order["id"], first: order["a"], second: order["b"]}
        for order in scene.query(WAITING, values)
        if order["id"] not in filled
    ]
    stock = scene.query(RESTOCKED, [a, first]) + scene.query(RESTOCKED, [b, second])
    return [
        Rows("wc.orders", updated=[{"id": key, "status": "processing"} for key in filled]),
        Rows("wc.products", updated=stock),
        Sheet("Waiting.xlsx", "Waiting", left, key="Order"),
    ]

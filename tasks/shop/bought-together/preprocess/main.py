# Products with a page of orders or less, each with its leading companion and whether that is tied.
LEADERS = """
    WITH lines AS MATERIALIZED (
        SELECT o.id, product_id FROM wc.orders o, jsonb_to_recordset(line_items) l(product_id int)
        WHERE status = 'completed'
    ), pairs AS MATERIALIZED (
        SELECT a.product_id AS product, b.product_id AS companion, count(*) AS n, max(id) AS basket
        FROM lines a JOIN lines b USING (id) WHERE a.product_id <> b.product_id GROUP BY 1, 2
    ), offered AS (
        SELECT id, sku, type FROM wc.products WHERE status = 'publish' AND stock_status = 'instock')
    SELECT DISTINCT ON (product) product, p.sku, companion, c.type, basket,
           count(*) OVER (PARTITION BY product, n) > 1 AS tied
    FROM pairs JOIN offered p ON p.id = product JOIN offered c ON c.id = companion
    WHERE n > 1
      AND product IN (SELECT product_id FROM lines GROUP BY 1 HAVING count(*) BETWEEN 25 AND 100)
    ORDER BY product, n DESC, companion
"""
# The first product's leader is sold out, the second's is a draft, and the third loses an order.
TWISTS = [
    """UPDATE wc.products SET stock_quantity = 0, stock_status = 'outofstock'
       WHERE id = %(companion)s""",
    "UPDATE wc.products SET status = 'draft' WHERE id = %(companion)s",
    """UPDATE wc.orders SET status = 'cancelled', date_paid = NULL, date_completed = NULL
       WHERE id = %(basket)s""",
]


def prepare(scene):
    random, chosen = scene.random, {}

    def leaders():
        rows = scene.query(LEADERS)
        return [row for row in rows if not {row["product"], row["companion"]} & chosen.keys()]

    for twist in TWISTS:
        row = random.choice([each for each in leaders() if each["type"] == "simple"])
        scene.query(twist, row)
        chosen[row["product"]] = row["sku"]
    # The fourth has several companions that are level.
    row = random.choice([each for each in leaders() if each["tied"]])
    skus = sorted([*chosen.values(), row["sku"]])

    rows = [["SKU", "Companion", "Together"], *([sku] for sku in skus)]
    scene.add_spreadsheet("Cross-sells", {"Products": rows})
    marketer = random.choice(scene.staff(role=("Marketing Specialist", "Маркетолог")))
    scene.values.update(skus=skus, marketer=marketer["email"])

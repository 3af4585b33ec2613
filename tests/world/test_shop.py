"""The shop is large enough, its sums add up, and it agrees with the company's catalogue."""

import pytest

LINES = """wc.orders o, jsonb_to_recordset(line_items) l(product_id int, variation_id int,
           quantity int, price numeric, subtotal numeric, total numeric, total_tax numeric)"""
IS_SALE = "o.status NOT IN ('cancelled', 'failed', 'refunded')"


@pytest.fixture
def shop(worlds):
    return worlds["en"]


def test_the_shop_is_large_enough(shop):
    least = {"products": 300, "product_variations": 100, "orders": 3000, "customers": 500}
    least |= {"refunds": 100, "product_reviews": 500, "order_notes": 300, "coupons": 10}
    for table in shop.rows("SELECT name FROM cowork.relations WHERE schema = 'wc'"):
        assert shop.value(f"SELECT count(*) FROM wc.{table['name']}") >= least.get(table["name"], 2)
    assert shop.value("SELECT count(DISTINCT status) FROM wc.orders") == 7


def test_the_catalogue_is_on_sale_at_its_own_prices(world):
    world.holds(
        'PRODUCTS LEFT JOIN wc.products p ON sku = "PRODUCT_ID"',
        'name = "PRODUCT_NAME" AND regular_price = "UNIT_PRICE"',
        """"CATEGORY" = categories -> 0 ->> 'name'""",
        """"SUB_CATEGORY" = categories -> 1 ->> 'name'""",
        """(status = 'publish') = ("STATUS" = 'active')""",
    )


def test_an_orders_totals_add_up(shop):
    shop.holds(
        f"""wc.orders JOIN (SELECT o.id, sum(l.total) AS goods, sum(l.total_tax) AS tax,
                                   sum(subtotal) AS listed, sum(price * quantity) AS shelf
                            FROM {LINES} GROUP BY 1) sums USING (id)""",
        "total = goods + shipping_total + total_tax AND discount_total = listed - goods",
        "total_tax = tax + (shipping_lines -> 0 ->> 'total_tax')::numeric",
        "goods + tax = shelf - coalesce((coupon_lines -> 0 ->> 'discount')::numeric, 0)",
        "abs(tax - goods * CASE WHEN date_created < '2026-01-01' THEN 0.2 ELSE 0.22 END) < 0.05",
        "date_created <= date_modified AND date_modified < cowork.now()",
    )


def test_counters_agree_with_the_orders(shop):
    shop.holds(
        f"""wc.products p LEFT JOIN (SELECT product_id AS id, sum(quantity) AS sold FROM {LINES}
                                     WHERE {IS_SALE} GROUP BY 1) s USING (id)""",
        "total_sales = coalesce(sold, 0)",
        """rating_count = (SELECT count(*) FROM wc.product_reviews
                           WHERE product_id = p.id AND status = 'approved')""",
    )
    shop.holds(
        f"""wc.customers LEFT JOIN (SELECT customer_id AS id, count(*), sum(total) FROM wc.orders o
                                    WHERE {IS_SALE} GROUP BY 1) s USING (id)""",
        "orders_count = coalesce(count, 0) AND total_spent = coalesce(sum, 0)",
    )
    shop.holds(
        "wc.coupons",
        """usage_count = (SELECT count(*) FROM wc.orders WHERE coupon_lines -> 0 ->> 'code' = code
                          AND status NOT IN ('cancelled', 'failed'))""",
        "usage_count <= coalesce(usage_limit, usage_count)",
    )
    shop.holds(
        "wc.orders o LEFT JOIN wc.refunds r ON order_id = o.id",
        "(status = 'refunded') = (coalesce(amount, 0) = total) AND coalesce(amount, 0) <= total",
        "amount IS NULL OR r.date_created BETWEEN date_completed AND cowork.now()",
    )


def test_both_languages_have_the_same_orders(worlds):
    query = f"""SELECT md5(string_agg(concat(o.id, customer_id, status, o.total, date_created, l,
                                             billing ->> 'email'), '' ORDER BY o.id, product_id))
                FROM {LINES}"""
    assert worlds["en"].value(query) == worlds["ru"].value(query)
    worlds["en"].holds("wc.orders o", "o::text !~ '[А-яЁё]'")
    worlds["ru"].holds(LINES, "line_items -> 0 ->> 'name' ~ '[А-яЁё]'")

"""The shop's tools. Tests share one database, and each works in a transaction that is undone."""

import pytest

import cowork_servers
from cowork_db import Blueprint, ChangeLog, net_changes, schema_sql

SEED = """
INSERT INTO wc.settings VALUES ('general', 'woocommerce_calc_taxes', 'Taxes', 'yes'),
    ('general', 'woocommerce_default_country', 'Country', 'RU:MOW'),
    ('tax', 'woocommerce_prices_include_tax', 'Included', 'yes');
INSERT INTO wc.tax_classes VALUES ('standard', 'Standard'), ('reduced-rate', 'Reduced');
INSERT INTO wc.tax_rates (country, rate, class) VALUES ('RU', 20, 'standard'), ('RU', 10, 'reduced-rate');
INSERT INTO wc.product_categories (name, slug, parent)
    VALUES ('Paper', 'paper', 0), ('Notebooks', 'notebooks', 1), ('Furniture', 'furniture', 0);
INSERT INTO wc.product_tags (name, slug) VALUES ('Eco', 'eco'), ('Gift', 'gift');
INSERT INTO wc.product_attributes (name) VALUES ('Colour');
INSERT INTO wc.products (name, slug, sku, price, regular_price, sale_price, manage_stock,
                         stock_quantity, total_sales, average_rating, featured, categories, tags)
VALUES ('Ream', 'c', 'P1', 120, 120, NULL, true, 10, 5, 4, false,
        '[{"id": 1, "name": "Paper"}]', '[{"id": 1, "name": "Eco"}]'),
       ('Diary "Ёж"', 'a', 'P2', 60, 90, 60, true, 2, 1, 5, true, '[{"id": 2, "name": "Notebooks"}]', '[]');
INSERT INTO wc.products (name, slug, sku, type, status, price, regular_price, stock_status)
    VALUES ('Lamp', 'b', 'P3', 'variable', 'draft', 600, 600, 'onbackorder');
INSERT INTO wc.product_variations (product_id, sku, price, regular_price, manage_stock, stock_quantity, attributes)
    VALUES (3, 'P3-RED', 600, 600, true, 1, '[{"option": "Red"}]'), (99, 'LOST', 1, 1, false, NULL, '[]');
INSERT INTO wc.product_reviews (product_id, status) VALUES (1, 'approved'), (1, 'spam'), (3, 'hold');
INSERT INTO wc.customers (email, first_name, last_name, role, billing, orders_count, total_spent, date_created)
    VALUES ('yan@a.example', 'Yan', 'Kim', 'customer', '{"city": "Tula"}', 2, 660, '2026-03-05'),
           ('ann@a.example', 'Ann', 'Kim', 'shop_manager', '{}', 0, 0, '2025-01-01');
INSERT INTO wc.payment_gateways (id, title, enabled, method_supports, settings)
    VALUES ('card', 'Card', true, '["refunds"]', '{"mode": "live"}'), ('cod', 'Cash', true, '[]', '{}');
INSERT INTO wc.orders (customer_id, status, total, total_tax, shipping_total, payment_method,
                       date_created, date_paid, billing, line_items)
VALUES (1, 'completed', 420, 70, 50, 'card', '2026-02-28 23:30', '2026-02-28', '{"city": "Tula"}',
        '[{"id": 1, "product_id": 1, "quantity": 3, "price": 120, "total": 300, "total_tax": 60}]'),
       (1, 'processing', 240, 40, 0, 'cod', '2026-03-04 00:10', NULL, '{}',
        '[{"id": 1, "product_id": 1, "quantity": 2, "price": 120, "total": 200, "total_tax": 40}]'),
       (0, 'pending', 600, 100, 0, 'card', '2026-03-03 12:00', NULL, '{}',
        '[{"id": 1, "product_id": 3, "variation_id": 1, "quantity": 1, "price": 600, "total": 500, "total_tax": 100}]'),
       (0, 'cancelled', 60, 10, 0, 'card', '2025-12-31 12:00', NULL, '{}',
        '[{"id": 1, "product_id": 2, "quantity": 1, "price": 60, "total": 50, "total_tax": 10}]');
INSERT INTO wc.coupons (code, discount_type, amount, description) VALUES ('TEN', 'percent', 10, 'Spring');
INSERT INTO wc.shipping_zones (name, "order") VALUES ('Russia', 2);
INSERT INTO wc.shipping_zone_locations (zone_id, type, code) VALUES (1, 'country', 'RU');
INSERT INTO wc.system_status VALUES ('maintenance', '{"transients": 9, "expired_transients": 4}');
"""  # noqa: E501
# The columns that upstream's database is known to have, where they are fewer than ours.
THEIRS = {
    "products": "name slug sku type status price regular_price total_sales stock_quantity "
    "stock_status average_rating categories tags meta_data",
    "orders": "status customer_id total total_tax shipping_total billing shipping line_items "
    "shipping_lines coupon_lines payment_method_title",
    "customers": "email first_name last_name billing shipping orders_count total_spent",
    "coupons": "code amount discount_type description usage_count usage_limit",
    "product_categories": "name slug",
    "product_variations": "product_id",
    "refunds": "order_id amount reason",
    "order_notes": "order_id",
    "tax_rates": "country state city rate name class",
    "shipping_zones": "name",
    "shipping_zone_methods": "zone_id method_title",
    "payment_gateways": "title method_title",
    "webhooks": "",
}
TWO_REAMS = [{"product_id": 1, "quantity": 2}]
BASKET = [*TWO_REAMS, {"product_id": 2, "quantity": 1}]


@pytest.fixture(scope="module")
def store(pool, blueprint):
    def fill(connection):
        for statements in (schema_sql("email"), schema_sql("wc"), SEED):
            connection.execute(statements)

    with pool.clone(Blueprint(SEED, blueprint.now, fill)) as database:
        yield database


@pytest.fixture
def shop(connect, store):
    session = connect("insales", store)
    with session._context.db as connection, connection.transaction(force_rollback=True):
        yield session


def ids(page, key="id"):
    return [row[key] for row in list(page.values())[-1]]


def part(row, *names):
    return tuple(row[name] for name in names)


def counters(shop):
    ream, buyer = shop.woo_products_get(productId=1), shop.woo_customers_get(customerId=1)
    used = shop.woo_coupons_get(couponId=1)["usage_count"]
    return *part(ream, "stock_quantity", "total_sales"), *part(buyer, "total_spent"), used


def test_the_twins_have_the_same_tools():
    insales, woocommerce = map(cowork_servers.load, ("insales", "woocommerce"))
    assert (insales.name, woocommerce.name) == ("insales", "woocommerce")
    assert insales.tools() == woocommerce.tools()


def test_products_are_filtered_ordered_and_paged(shop):
    for arguments, expected in [
        ({}, [3, 2, 1]),
        ({"perPage": 2, "page": 2}, [1]),
        ({"search": "еж"}, [2]),
        ({"status": "draft"}, [3]),
        ({"category": "1"}, [2, 1]),
        ({"category": "notebooks,Furniture"}, [2]),
        ({"tag": "eco"}, [1]),
        ({"sku": "p1,P3-RED"}, [3, 1]),
        ({"featured": True}, [2]),
        ({"onSale": False}, [3, 1]),
        ({"minPrice": "100", "maxPrice": "120"}, [1]),
        ({"stockStatus": "onbackorder"}, [3]),
        ({"orderby": "price", "order": "asc"}, [2, 1, 3]),
        ({"orderby": "title"}, [1, 3, 2]),
        ({"orderby": "slug", "order": "asc"}, [2, 3, 1]),
        ({"orderby": "popularity"}, [1, 2, 3]),
        ({"orderby": "rating"}, [2, 1, 3]),
        ({"orderby": "include", "include": [1, 3]}, [1, 3]),
        ({"orderby": "popularity", "include": []}, [1, 2, 3]),
    ]:
        assert ids(shop.woo_products_list(**arguments)) == expected, arguments
    page = shop.woo_products_list(perPage=1, page=2, fields=["name", "price"])
    assert page["products"] == [{"id": 2, "name": 'Diary "Ёж"', "price": 60}]
    assert part(page, "total", "remaining") == (3, 1)
    assert "Paper (1)" in shop.refuses("woo_products_list", category="Toys")


def test_a_product_is_created_and_its_price_and_stock_status_follow(shop):
    data = {"name": "Red pen", "regular_price": "50", "sale_price": "39.90", "stock_quantity": 0}
    data |= {"categories": [{"id": 3}], "tags": [{"name": "New"}], "attributes": [{"id": 1}]}
    pen = shop.woo_products_create(productData=data)
    assert part(pen, "slug", "price", "on_sale") == ("red-pen", 39.9, True)
    assert part(pen, "manage_stock", "stock_status") == (True, "outofstock")
    assert pen["categories"] == [{"id": 3, "name": "Furniture", "slug": "furniture"}]
    assert pen["attributes"] == [{"id": 1, "name": "Colour"}]
    assert shop.woo_products_tags_list(search="new")["tags"][0]["count"] == 1
    sent_back = pen | {"sale_price": "", "stock_quantity": 4}
    shop.woo_products_update(productId=pen["id"], productData=sent_back)
    changed = shop.woo_products_get(productId=pen["id"])
    assert part(changed, "price", "sale_price", "stock_status") == (50, None, "instock")
    for data, words in [
        ({"price": 1}, "Set regular_price"),
        ({"sale_price": "50"}, "must be below"),
        ({"sku": "p3-red"}, "product 3 already"),
        ({"colour": "red"}, "no product field"),
        ({"stock_quantity": "many"}, "stock_quantity"),
        ({"name": " "}, "needs a `name`"),
    ]:
        assert words in shop.refuses("woo_products_update", productId=pen["id"], productData=data)


def test_a_product_follows_its_variations(shop):
    variations = [{"id": 1, "stock_quantity": 0}, {"sku": "P3-BLUE", "regular_price": "550"}]
    lamp = shop.woo_products_update(productId=3, productData={"variations": variations})
    assert part(lamp, "price", "stock_status") == (550, "instock")
    found = shop.woo_products_variations_list(productId=3)["variations"]
    states = [part(row, "sku", "stock_status") for row in found]
    assert states == [("P3-BLUE", "instock"), ("P3-RED", "outofstock")]
    change = {"regular_price": "1"}
    assert "variations" in shop.refuses("woo_products_update", productId=3, productData=change)


def test_a_product_goes_to_the_trash_or_with_force_for_good(shop):
    assert shop.woo_products_delete(productId=1)["status"] == "trash"
    assert ids(shop.woo_products_list()) == [3, 2]
    shop.woo_products_update(productId=1, productData={"status": "publish"})
    shop.woo_products_delete(productId=3, force=True)
    assert ids(shop.woo_products_list()) == [2, 1]
    assert ids(shop.woo_products_reviews_list()) == [2, 1]
    assert shop.woo_system_status()["records"]["product_variations"] == 1


def test_a_batch_of_products_is_all_or_nothing(shop):
    steps = {"create": [{"name": "Pen"}], "update": [{"id": 1, "regular_price": 130}]}
    assert "delete[1]" in shop.refuses("woo_products_batch_update", **steps, delete=[2, 77])
    assert ids(shop.woo_products_list(), "price") == [600, 60, 120]
    shop.woo_products_batch_update(**steps, delete=[2])
    assert ids(shop.woo_products_list(), "price") == [None, 600, 130]
    assert "1 to 100" in shop.refuses("woo_products_batch_update", delete=[1] * 101)


def test_categories_tags_and_reviews(shop):
    data = {"name": "Столы и стулья", "parent": 3, "menuOrder": 4}
    made = shop.woo_products_categories_create(categoryData=data)
    assert part(made, "slug", "menu_order") == ("столы-и-стулья", 4)
    assert "already" in shop.refuses("woo_products_categories_create", categoryData=data)
    assert ids(shop.woo_products_categories_list(parent=3)) == [made["id"]]
    assert ids(shop.woo_products_categories_list(hideEmpty=True), "count") == [1, 1]
    assert ids(shop.woo_products_categories_list(search="furn")) == [3]
    assert ids(shop.woo_products_tags_list(hideEmpty=True)) == [1]
    assert ids(shop.woo_products_reviews_list(productId=1, status="all")) == [2, 1]
    assert ids(shop.woo_products_reviews_list(status="hold")) == [3]


def test_orders_are_filtered_and_ordered(shop):
    for arguments, expected in [
        ({}, [4, 3, 2, 1]),
        ({"status": ["pending", "completed"]}, [3, 1]),
        ({"customer": 0}, [4, 3]),
        ({"product": 1}, [2, 1]),
        ({"dateAfter": "2026-02-28", "dateBefore": "2026-03-03"}, [3, 1]),
        ({"dateAfter": "2026-03-03T21:00:00Z"}, [2]),
        ({"search": "tula"}, [1]),
        ({"orderby": "date", "order": "asc"}, [4, 1, 3, 2]),
    ]:
        assert ids(shop.woo_orders_list(**arguments)) == expected, arguments
    assert "is no date" in shop.refuses("woo_orders_list", dateAfter="yesterday")


def test_a_new_order_is_priced_and_deleting_it_undoes_everything(shop):
    before = counters(shop)
    data = {"customer_id": 1, "set_paid": True, "payment_method": "card", "line_items": BASKET}
    data |= {"coupon_lines": [{"code": "ten"}], "shipping_lines": [{"method_id": "x", "total": 50}]}
    order = shop.woo_orders_create(orderData=data)
    assert part(order, "total", "total_tax", "discount_total") == (330, 55, 25)
    assert part(order["line_items"][0], "sku", "subtotal", "total") == ("P1", 200, 180)
    assert part(order, "status", "payment_method_title") == ("processing", "Card")
    assert part(order, "billing", "date_paid") == ({"city": "Tula"}, "2026-03-10T09:00:00+03:00")
    assert counters(shop) == (8, 7, 990, 1)
    shop.woo_orders_delete(orderId=order["id"], force=True)
    assert counters(shop) == before
    assert ids(shop.woo_orders_list()) == [4, 3, 2, 1]


def test_editing_lines_moves_totals_and_stock(shop):
    lines = [{"id": 1, "quantity": 5}, {"sku": "P3-RED", "price": "300"}]
    order = shop.woo_orders_update(orderId=2, orderData={"line_items": lines})
    assert (order["total"], order["line_items"][1]["name"]) == (900, "Lamp, Red")
    assert counters(shop) == (7, 8, 1320, 0)
    assert shop.woo_products_get(productId=3)["stock_status"] == "outofstock"
    order["line_items"][0]["quantity"] = 0
    assert shop.woo_orders_update(orderId=2, orderData=order)["total"] == 300
    for data, words in [
        ({"total": 1}, "Edit the lines"),
        ({"line_items": [{"product_id": 3}]}, "variation_id"),
        ({"line_items": [{"id": 9, "quantity": 1}]}, "Choose from: 2"),
        ({"status": "shipped"}, "status"),
    ]:
        assert words in shop.refuses("woo_orders_update", orderId=2, orderData=data)


def test_a_status_moves_stock_and_can_be_taken_back(shop):
    start = shop.woo_orders_get(orderId=2)
    assert shop.woo_orders_update(orderId=2, orderData={"status": "completed"})["date_completed"]
    shop.woo_orders_update(orderId=2, orderData={"status": "cancelled"})
    assert counters(shop) == (12, 3, 420, 0)
    shop.woo_orders_delete(orderId=2)
    assert ids(shop.woo_orders_list()) == [4, 3, 1]
    assert shop.woo_orders_update(orderId=2, orderData={"status": "processing"}) == start
    assert counters(shop) == (10, 5, 660, 0)


def test_a_batch_of_orders_and_a_note(shop):
    update = [{"id": 1, "billing": {"phone": "1"}, "meta_data": [{"key": "k", "value": "v"}]}]
    done = shop.woo_orders_batch_update(
        create=[{"line_items": TWO_REAMS}], update=update, delete=[4]
    )
    assert ids(shop.woo_orders_list()) == [done["create"][0]["id"], 3, 2, 1]
    shop.woo_orders_notes_create(orderId=1, note="Called", customerNote=True)
    order = shop.woo_orders_get(orderId=1)
    assert order["billing"] == {"city": "Tula", "phone": "1"}
    assert order["meta_data"] == [{"key": "k", "value": "v"}]
    assert part(order["notes"][0], "note", "customer_note") == ("Called", True)


def test_coupons_take_off_what_their_terms_say(shop):
    cases = [
        ({"discount_type": "fixed_cart", "amount": "100"}, 260),
        ({"discount_type": "fixed_cart", "amount": "999"}, 60),
        ({"discount_type": "fixed_product", "amount": "70"}, 160),
        ({"limit_usage_to_x_items": 1}, 300),
        ({"exclude_sale_items": True}, 240),
        ({"product_ids": [2]}, 330),
        ({"product_categories": [1], "excluded_product_ids": [1]}, 330),
        ({"free_shipping": True}, 150),
        ({"date_expires": "2026-03-10"}, "expired"),
        ({"minimum_amount": "301"}, "301.00 or more"),
        ({"maximum_amount": "299"}, "or less"),
        ({"email_restrictions": ["x@a.example"]}, "other billing"),
        ({"product_ids": [3]}, "none of these"),
    ]
    order = {"line_items": BASKET, "shipping_lines": [{"method_id": "x", "total": "50"}]}
    for number, (terms, outcome) in enumerate(cases):
        coupon = {"code": f"C{number}", "discount_type": "percent", "amount": "50"} | terms
        shop.woo_coupons_create(couponData=coupon)
        data = order | {"coupon_lines": [{"code": coupon["code"]}]}
        if isinstance(outcome, str):
            assert outcome in shop.refuses("woo_orders_create", orderData=data)
        else:
            assert shop.woo_orders_create(orderData=data)["total"] == outcome, terms


def test_a_coupons_limits_hold(shop):
    order = {"customer_id": 1, "line_items": TWO_REAMS, "coupon_lines": [{"code": "TEN"}]}
    shop.woo_orders_create(orderData=order)
    shop.woo_coupons_update(couponId=1, couponData={"usage_limit": 1})
    assert "its limit" in shop.refuses("woo_orders_create", orderData=order)
    change = {"usage_limit": None, "usage_limit_per_user": 1, "individual_use": True}
    shop.woo_coupons_update(couponId=1, couponData=change)
    assert "this buyer" in shop.refuses("woo_orders_create", orderData=order)
    shop.woo_coupons_create(couponData={"code": "B", "discount_type": "percent", "amount": "1"})
    both = {"line_items": TWO_REAMS, "coupon_lines": [{"code": "B"}, {"code": "TEN"}]}
    assert "combined" in shop.refuses("woo_orders_create", orderData=both)


def test_coupons_are_found_and_deleted(shop):
    data = {"code": "ten", "discount_type": "percent", "amount": "5"}
    assert "already" in shop.refuses("woo_coupons_create", couponData=data)
    assert "100 at most" in shop.refuses(
        "woo_coupons_update", couponId=1, couponData={"amount": 101}
    )
    other = shop.woo_coupons_create(couponData=data | {"code": "FIVE"})["id"]
    assert ids(shop.woo_coupons_list(search="spring")) == [1]
    assert ids(shop.woo_coupons_list(code="five")) == [other]
    shop.woo_coupons_delete(couponId=1, force=False)
    shop.woo_coupons_delete(couponId=other)
    assert shop.woo_coupons_list()["total"] == 0
    assert shop.woo_coupons_get(couponId=1)["status"] == "trash"
    assert "no coupon" in shop.refuses("woo_coupons_get", couponId=other)


def test_refunds_stay_within_what_was_paid(shop):
    unit = shop.woo_orders_refunds_create(
        orderId=1, lineItems=[{"id": 1, "quantity": 1}], reason="Torn", refundPayment=True
    )
    assert part(unit, "amount", "reason", "refunded_payment") == (120, "Torn", True)
    line = {"id": 1, "refund_total": 50, "refund_tax": [{"id": 1, "refund_total": 7}]}
    assert shop.woo_orders_refunds_create(orderId=1, lineItems=[line])["amount"] == 57
    for arguments, words in [
        ({"orderId": 1, "amount": "243.01"}, "243.00 of this order is left"),
        ({"orderId": 1, "amount": "0"}, "above 0"),
        ({"orderId": 1, "lineItems": [{"id": 1, "quantity": 3}]}, "quantity 2"),
        ({"orderId": 2, "refundPayment": True}, "Cash cannot"),
        ({"orderId": 3}, "never paid"),
    ]:
        assert words in shop.refuses("woo_orders_refunds_create", **arguments)
    assert shop.woo_orders_get(orderId=1)["status"] == "completed"
    shop.woo_orders_refunds_create(orderId=1)
    assert [row["amount"] for row in shop.woo_orders_refunds_list(orderId=1)] == [243, 57, 120]
    assert shop.woo_orders_refunds_get(orderId=1, refundId=unit["id"]) == unit
    assert "no refund" in shop.refuses("woo_orders_refunds_get", orderId=2, refundId=unit["id"])
    assert shop.woo_orders_get(orderId=1)["status"] == "refunded"
    assert counters(shop) == (10, 2, 240, 0)
    back = {"status": "completed"}
    assert "cannot be undone" in shop.refuses("woo_orders_update", orderId=1, orderData=back)


def test_a_refund_is_seen_even_when_its_order_is_gone(connect, store):
    shop, log = connect("woocommerce", store), ChangeLog(store)
    order = shop.woo_orders_create(orderData={"line_items": TWO_REAMS, "set_paid": True})
    shop.woo_orders_refunds_create(orderId=order["id"], amount="5")
    shop.woo_orders_delete(orderId=order["id"], force=True)
    changes = [(change.kind, change.table) for change in net_changes(log.read())]
    store.query("DELETE FROM wc.refunds")
    assert changes == [("insert", "wc.refunds")]


def test_customers(shop):
    for arguments, expected in [
        ({"search": "kim yan"}, [1]),
        ({"email": "ANN@a.example"}, [2]),
        ({"role": "customer"}, [1]),
        ({"role": "all", "orderby": "name", "order": "asc"}, [2, 1]),
        ({"orderby": "registered_date"}, [1, 2]),
    ]:
        assert ids(shop.woo_customers_list(**arguments)) == expected, arguments
    made = shop.woo_customers_create(customerData={"email": "new@a.example", "password": "pw"})
    assert not [name for name in made if "password" in name]
    [row] = shop._context.db.execute("SELECT * FROM wc.customers WHERE id = %s", [made["id"]])
    assert len(row["password_hash"]) == 64
    shop.woo_customers_update(customerId=1, customerData={"billing": {"country": "RU"}})
    assert shop.woo_customers_get(customerId=1)["billing"] == {"city": "Tula", "country": "RU"}
    for email, words in [("Yan@a.example", "already"), ("yan", "not an email")]:
        assert words in shop.refuses("woo_customers_create", customerData={"email": email})


def test_sales_are_reported_by_period(shop):
    for arguments, total in [
        ({}, 1260),
        ({"period": "week"}, 240),
        ({"period": "month"}, 840),
        ({"period": "last_month"}, 420),
        ({"period": "year", "dateMax": "2026-03-03"}, 1020),
        ({"dateMin": "2026-03-05"}, 0),
    ]:
        assert shop.woo_reports_sales(**arguments)["total_sales"] == total, arguments
    shop.woo_orders_refunds_create(orderId=1, amount="20")
    day = shop.woo_reports_sales()["totals"]["2026-02-28"]
    assert part(day, "total_items", "total_refunds", "net_sales") == (3, 20, 280)
    assert "before" in shop.refuses("woo_reports_sales", period="week", dateMax="2026-01-01")


def test_other_reports(shop):
    assert ids(shop.woo_reports_top_sellers(), "quantity") == [5, 1]
    assert ids(shop.woo_reports_top_sellers(period="week"), "quantity") == [2]
    assert ids(shop.woo_reports_products(period="month"), "revenue") == [500, 200, 0]
    assert ids(shop.woo_reports_orders(dateMax="2026-02-28"), "status") == [
        "cancelled",
        "completed",
    ]
    report = shop.woo_reports_customers(period="year")
    assert part(report, "new_accounts", "repeat_buyers", "guest_orders") == (1, 1, 1)
    assert ids(report, "total_spent") == [660]
    assert ids(shop.woo_reports_stock(), "sku") == ["P3-RED", "P2", "P1"]
    assert ids(shop.woo_reports_low_stock(), "sku") == ["P3-RED", "P2"]
    shop.woo_products_update(productId=1, productData={"low_stock_amount": 10})
    assert ids(shop.woo_reports_low_stock(perPage=2, page=2), "sku") == ["P1"]


def test_new_tax_rates_apply_to_orders(shop):
    assert [row["slug"] for row in shop.woo_tax_classes_list()] == ["reduced-rate", "standard"]
    assert ids(shop.woo_tax_rates_list(taxClass="reduced-rate")) == [2]
    shop.woo_tax_rates_create(country="kz", rate="50")
    shop.woo_tax_rates_create(country="KZ", state="AST", rate="25")
    extra = {"priority": 2, "compound": True, "shipping": False}
    key = shop.woo_tax_rates_create(country="KZ", rate="20", name="Levy", **extra)["id"]
    assert part(shop.woo_tax_rates_get(rateId=key), "rate", "name") == (20, "Levy")
    data = {"line_items": TWO_REAMS, "shipping": {"country": "KZ", "state": "AST"}}
    order = shop.woo_orders_create(orderData=data | {"shipping_lines": [{"total": 100}]})
    assert part(order, "total_tax", "total") == (80 + 25, 365)
    unknown = {"country": "KZ", "rate": "1", "class": "luxury"}
    assert "no tax class" in shop.refuses("woo_tax_rates_create", **unknown)


def test_shipping_gateways_and_webhooks(shop):
    zone = shop.woo_shipping_zones_create(name="Moscow", order=3)["id"]
    shop.woo_shipping_zones_update(zoneId=zone, name="Capital", order=1)
    assert [row["name"] for row in shop.woo_shipping_zones_list()] == ["Capital", "Russia"]
    assert shop.woo_shipping_zones_get(zoneId=1)["locations"][0]["code"] == "RU"
    shop.woo_shipping_zone_methods_create(
        zoneId=zone, methodId="flat_rate", enabled=False, settings={"cost": 300}
    )
    [method] = shop.woo_shipping_zone_methods_list(zoneId=zone)
    assert part(method, "title", "enabled", "settings") == ("Flat rate", False, {"cost": 300})
    shop.woo_payment_gateways_update(gatewayId="card", enabled=False, settings={"fee": 2})
    assert shop.woo_payment_gateways_get(gatewayId="card")["settings"] == {"mode": "live", "fee": 2}
    assert [row["enabled"] for row in shop.woo_payment_gateways_list()] == [False, True]
    hook = {"name": "CRM", "topic": "order.created", "delivery_url": "https://crm.example/in"}
    shop.woo_webhooks_create(**hook, status="paused", secret="hush")
    assert shop.woo_webhooks_list(status="active")["total"] == 0
    assert ids(shop.woo_webhooks_list(), "name") == ["CRM"]
    assert "hush" not in shop.text("woo_webhooks_list")
    assert "whole address" in shop.refuses("woo_webhooks_create", **hook | {"delivery_url": "crm"})


def test_settings_and_maintenance(shop):
    assert shop.woo_settings_list()[0] == {"id": "general", "options": 2}
    assert [row["value"] for row in shop.woo_settings_get(groupId="tax")] == ["yes"]
    done = {
        t["id"]: shop.woo_system_tools_run(toolId=t["id"]) for t in shop.woo_system_tools_list()
    }
    assert done["clear_transients"] == {"transients": 9, "expired_transients": 4}
    assert done["clear_orphaned_variations"] == {"orphaned_variations": 1}
    assert done["recount_terms"]["tags"] == {"eco": 1, "gift": 0}
    status = shop.woo_system_status()
    assert status["maintenance"] == {"transients": 0, "expired_transients": 0}
    assert status["records"]["orphaned_variations"] == 0


def test_a_database_with_only_upstreams_columns(shop):
    db = shop._context.db
    for table, kept in THEIRS.items():
        columns = db.execute(f"SELECT * FROM wc.{table}").description
        ours = {c.name for c in columns} - {"id", "date_created", "date_modified", *kept.split()}
        db.execute(f"ALTER TABLE wc.{table} " + ", ".join(f'DROP "{name}"' for name in ours))
    db.execute("ALTER TABLE wc.products ADD permalink text; DELETE FROM wc.settings")
    db.execute("UPDATE wc.product_categories SET id = id + 10")
    for tool in shop.tools():
        if tool.annotations.read_only_hint and not tool.input_schema.get("required"):
            shop.text(tool.name)
    assert ids(shop.woo_products_categories_list(search="paper")) == [1]
    change = {"regular_price": "130", "permalink": "/ream", "stock_quantity": 2}
    assert shop.woo_products_update(productId=1, productData=change)["permalink"] == "/ream"
    data = {"line_items": TWO_REAMS, "set_paid": True, "coupon_lines": [{"code": "TEN"}]}
    order = shop.woo_orders_create(orderData=data)
    assert shop.woo_products_get(productId=1)["stock_status"] == "outofstock"
    assert shop.woo_orders_refunds_create(orderId=order["id"], refundPayment=True)["amount"] == 234
    assert shop.woo_customers_create(customerData={"email": "b@a.example"})["orders_count"] == 0
    assert shop.woo_tax_rates_create(country="BY", rate="20")["class"] == "standard"
    assert "keeps no featured" in shop.refuses("woo_products_list", featured=True)
    assert "field 'note'" in shop.refuses("woo_orders_notes_create", orderId=1, note="Hello")

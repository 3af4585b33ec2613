from datetime import timedelta

BY_COURIER = """
    SELECT id, date_created FROM wc.orders
    WHERE status = 'processing' AND shipping_lines -> 0 ->> 'method_id' <> 'local_pickup'
    ORDER BY id
"""
FORGET_NOTES = """
    DELETE FROM wc.order_notes USING wc.orders o WHERE order_id = o.id AND status = 'processing'
"""
SAME_BASKET = """
    UPDATE wc.orders SET (line_items, shipping_lines, coupon_lines, total, total_tax,
                          shipping_total, discount_total) = (
        SELECT line_items, shipping_lines, coupon_lines, total, total_tax, shipping_total,
               discount_total FROM wc.orders WHERE id = %s)
    WHERE id = %s
"""
ON_DELIVERY = """
    UPDATE wc.orders SET payment_method = 'cod', date_paid = NULL, transaction_id = NULL,
        payment_method_title = (SELECT title FROM wc.payment_gateways WHERE id = 'cod')
    WHERE id = %s
"""
SKUS = """
    SELECT sku FROM wc.products WHERE type = 'simple'
    UNION SELECT sku FROM wc.product_variations ORDER BY 1
"""
PACKED = ("Picked and packed, waiting at the gate.", "Заказ собран и упакован, ждёт у ворот.")
CALLED = ("Delivery time agreed by phone.", "Время доставки согласовано по телефону.")


def prepare(scene):
    random, orders = scene.random, scene.query(BY_COURIER)
    *packed, called, model, twin, unpaid = (each["id"] for each in random.sample(orders[:12], 6))
    # Two orders share their goods, so that units add up, and one is paid on delivery.
    scene.query(SAME_BASKET, [model, twin])
    scene.query(ON_DELIVERY, [unpaid])
    # One order is placed at the very cutoff, and at least one after it.
    last = random.choice(orders[-6:-2])
    cutoff = last["date_created"].replace(minute=0)
    scene.query("UPDATE wc.orders SET date_created = %s WHERE id = %s", [cutoff, last["id"]])

    scene.query(FORGET_NOTES)
    supervisor = random.choice(scene.staff(role=("Shift Supervisor", "Начальник смены")))["email"]
    written = {"author": supervisor, "date_created": scene.now - timedelta(minutes=40)}
    for order, note in sorted({called: CALLED, **dict.fromkeys(packed, PACKED)}.items()):
        scene.insert("wc.order_notes", [{"order_id": order, "note": scene.text(*note), **written}])

    skus = sorted(row["sku"] for row in scene.query(SKUS))
    places = [f"{row}-{rack:02}-{n}" for row in "ABCDEF" for rack in range(1, 21) for n in "1234"]
    bins = dict(zip(skus, random.sample(places, len(skus)), strict=True))
    scene.write("Bins.xlsx", scene.workbook({"Bins": [["SKU", "Bin"], *bins.items()]}))
    scene.values.update(cutoff=cutoff, supervisor=supervisor, packed=packed, bins=bins)

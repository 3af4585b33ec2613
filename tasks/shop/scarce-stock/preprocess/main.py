from datetime import timedelta

from .orders import UNPAID, put_on_hold
from .puzzle import draw
from .texts import COLUMNS, CORRECTION, COVER, SUBJECT

PRODUCTS = """
    SELECT p.id AS product_id, sku, name, price FROM wc.products p
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = sku
    WHERE "SUPPLIER_ID" = 'SUP-02' AND status = 'publish' AND sale_price IS NULL
      AND price BETWEEN 150 AND 500 AND p.id NOT IN (
          SELECT product_id FROM wc.orders, jsonb_to_recordset(line_items) l(product_id int)
          WHERE status IN ('pending', 'on-hold', 'processing'))
    ORDER BY 1
"""
PAID = """
    SELECT id, shipping_total * 1.22 AS delivery FROM wc.orders
    WHERE status = 'processing' AND date_paid IS NOT NULL
      AND shipping_lines -> 0 ->> 'method_id' <> 'free_shipping' ORDER BY id
"""
BACKORDER = """
    UPDATE wc.products SET stock_quantity = %s, backorders = 'notify', stock_status = 'onbackorder'
    WHERE id = %s
"""


def prepare(scene):
    random = scene.random
    products = random.sample(scene.query(PRODUCTS), 2)
    unpaid, *orders = random.sample(scene.query(PAID), 10)
    orders.sort(key=lambda order: order["id"])
    prices = [product["price"] for product in products]
    baskets, supply = draw(random, prices, [order["delivery"] for order in orders])
    # The unpaid order is the smallest, and so the easiest to fill.
    for order, basket in zip([*orders, unpaid], [*baskets, (0, 1)], strict=True):
        put_on_hold(scene, order, products, basket)
    scene.query(UNPAID, unpaid)

    # The note counts some units of the first product that turn out to be crushed.
    broken, table = random.randint(3, 5), [scene.text(*COLUMNS)]
    for at, product in enumerate(products):
        waiting = sum(basket[at] for basket in [*baskets, (0, 1)])
        scene.query(BACKORDER, [-waiting, product["product_id"]])
        table.append([product["sku"], product["name"], 60, supply[at] + (0 if at else broken)])

    number = f"KT-{random.randrange(10000, 100000)}"
    subject, sent = scene.text(*SUBJECT).format(number), scene.now - timedelta(hours=2)
    files = {f"{number}.pdf": scene.pdf([f"# {subject}", table])}
    supplier = "orders@kantselia.example"
    scene.add_mail(supplier, subject, scene.text(*COVER), date=sent, attachments=files)
    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    first, second = (product["sku"] for product in products)
    body = scene.text(*CORRECTION).format(sku=first, broken=broken, name=keeper["name"])
    scene.add_mail(keeper, f"Re: {subject}", body, date=scene.now - timedelta(minutes=20))
    scene.values.update(first=first, second=second, number=number, supply=supply)

from .portal import PORTAL, serve

PRODUCTS = """
    SELECT sku, markup, ceil(price * (100 + markup) / 100)::int AS price,
           greatest(stock_quantity - %(reserve)s, 0) AS stock, sale_price IS NOT NULL AS on_sale
    FROM wc.products, LATERAL (SELECT 10 + (id + %(shift)s) %% 9 AS markup) m
    WHERE type = 'simple' AND status = 'publish' AND price BETWEEN 400 AND 30000 ORDER BY id
"""
RUN_LOW = "UPDATE wc.products SET stock_quantity = %s, stock_status = 'instock' WHERE sku = %s"


def prepare(scene):
    random = scene.random
    reserve, limit = random.randint(3, 5), random.choice([20, 25])
    products = scene.query(PRODUCTS, {"reserve": reserve, "shift": random.randrange(9)})
    random.shuffle(products)

    def take(wanted=lambda product: product["stock"] > 0):
        product = next(filter(wanted, products))
        products.remove(product)
        return product | {"promoted": False, "waiting": None}

    # The listed price has to fall by exactly the limit, and the stock is less than the reserve.
    edge = take(lambda p: p["price"] * 100 % (100 - limit) == 0)
    scene.query(RUN_LOW, [random.randrange(1, reserve), edge["sku"]])
    edge.update(price=edge["price"] * 100 // (100 - limit), stock=random.randint(2, 9))
    # A colleague's request puts one listing right. Another's price misses the shop's sale.
    fixed, botched = take(), take(lambda p: p["on_sale"])
    fixed.update(waiting=[fixed["price"], fixed["stock"]], price=fixed["price"] * 92 // 100)
    botched.update(waiting=[botched["price"] * 110 // 100, botched["stock"]])
    botched.update(price=botched["waiting"][0], stock=botched["stock"] + random.randint(2, 9))
    # Two prices cannot be corrected, but only the first of these has the wrong stock as well.
    far, locked = take(), take()
    far.update(price=far["price"] * 100 // (103 + limit), stock=far["stock"] + random.randint(2, 9))
    locked.update(price=locked["price"] * 94 // 100, promoted=True)
    listings = [edge, fixed, botched, far, locked, take(), take() | {"promoted": True}]

    for each, number in zip(listings, random.sample(range(10**4, 10**5), 7), strict=True):
        each["listing"] = f"YM-{number}"
    listings.sort(key=lambda each: each["listing"])
    serve(scene, listings, limit)
    rows = [{"Listing": e["listing"], "SKU": e["sku"], "Markup, %": e["markup"]} for e in listings]
    scene.write("Listings.xlsx", scene.workbook({"Listings": rows}))
    manager = random.choice(scene.staff(role=("Category Manager", "Категорийный менеджер")))
    scene.values.update(portal=PORTAL, manager=manager["email"], reserve=reserve)
    scene.values.update(limit=limit, listings=listings)

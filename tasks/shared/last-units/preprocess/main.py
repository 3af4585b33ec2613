TABLE = """
    CREATE TABLE sf_data."SALES_DW__PUBLIC__RESERVATIONS" (
        "REQUEST_ID" text PRIMARY KEY, "PRODUCT_ID" text, "RESERVED" int, "BACK_ORDER" int)
"""
PRODUCTS = """
    SELECT "PRODUCT_ID" FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "STATUS" = 'active' AND "STOCK_QUANTITY" > 20 ORDER BY 1
"""
RESTOCK = """
    UPDATE sf_data."SALES_DW__PUBLIC__PRODUCTS" SET "STOCK_QUANTITY" = %s WHERE "PRODUCT_ID" = %s
"""
SUBJECT = ("Urgent request", "Срочная заявка")
BODY = (
    "Hello,\n\nThis is our request {}. Please hold {} for us. Units needed: {}.",
    "Добрый день!\n\nНаша заявка {}. Просим отложить для нас товар {}. Количество: {}.",
)


def prepare(scene):
    random = scene.random
    product, other = (row["PRODUCT_ID"] for row in random.sample(scene.query(PRODUCTS), 2))
    mine, theirs, *earlier = (f"REQ-{n}" for n in random.sample(range(1000, 10_000), 4))
    free, held = 2 * random.randint(5, 12), random.randint(2, 6)
    scene.query(RESTOCK, [free + held, product])
    scene.query(TABLE)
    rows = [
        {"REQUEST_ID": request, "PRODUCT_ID": each, "RESERVED": held, "BACK_ORDER": 0}
        for request, each in zip(earlier, (product, other), strict=True)
    ]
    scene.insert("sf_data.SALES_DW__PUBLIC__RESERVATIONS", rows)

    # Either request could be met, but not both.
    needed = free - 2
    body = scene.text(*BODY).format(mine, product, needed)
    scene.add_mail("purchasing@volna-hotels.example", scene.text(*SUBJECT), body)
    manager = random.choice(scene.staff(department=("Sales", "Продажи")))
    scene.values.update(product=product, request=mine, needed=needed, manager=manager)
    scene.values.update(their_request=theirs, their_need=free // 2)

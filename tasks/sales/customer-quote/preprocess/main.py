CUSTOMERS = """
    SELECT "CONTACT_NAME" AS name, "CONTACT_EMAIL" AS email, "CUSTOMER_NAME" AS firm,
           "SEGMENT" AS segment
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" WHERE "SEGMENT" <> 'government'
    ORDER BY "CUSTOMER_ID"
"""
PRODUCTS = """
    SELECT "PRODUCT_ID" AS id, "PRODUCT_NAME" AS name FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "STATUS" = %s AND "UNIT_PRICE" BETWEEN 400 AND 20000 ORDER BY 1
"""
STOCK = """
    UPDATE sf_data."SALES_DW__PUBLIC__PRODUCTS" SET "STOCK_QUANTITY" = %s WHERE "PRODUCT_ID" = %s
"""
RATES = {"enterprise": (0, 3, 5), "reseller": (0, 6, 10), "smb": (0, 2, 3)}
REQUEST = (
    "Hello,\n\nWe are fitting out a new floor. Please quote for:\n\n{list}\n\n{name}\n{firm}",
    "Добрый день!\n\nМы оборудуем новый этаж. Пришлите, пожалуйста, цены на:\n\n{list}\n\n"
    "{name}\n{firm}",
)


def prepare(scene):
    random = scene.random
    steps = (1, random.choice((20, 25, 30)), random.choice((100, 120, 150)))
    scale = [
        {"Segment": segment, "From units": step, "Discount, %": rate}
        for segment, rates in RATES.items()
        for step, rate in zip(steps, rates, strict=True)
    ]
    scene.write("Discounts.xlsx", scene.workbook({"Scale": scale}))

    # Each line's quantity, and the stock that would be left after it.
    cases = [
        (steps[1] - 1, random.randint(200, 900)),  # just short of a step
        (steps[1], random.randint(200, 900)),  # exactly on a step
        (random.randint(40, 90), 0),  # takes the whole stock
        (steps[2] + random.randint(5, 60), -random.randint(1, 40)),  # has to wait
    ]
    products = random.sample(scene.query(PRODUCTS, ["active"]), len(cases))
    lines = [random.choice(scene.query(PRODUCTS, ["discontinued"])) | {"units": 15}]
    for product, (units, left) in zip(products, cases, strict=True):
        scene.query(STOCK, [units + left, product["id"]])
        lines.append(product | {"units": units})
    random.shuffle(lines)

    contact, pieces = random.choice(scene.query(CUSTOMERS)), scene.text("pcs", "шт.")
    listed = "\n".join(f"- {line['name']}: {line['units']} {pieces}" for line in lines)
    body = scene.text(*REQUEST).format(list=listed, **contact)
    scene.add_mail(contact, scene.text("Request for a quotation", "Запрос цен"), body)
    rates = dict(zip(steps, RATES[contact["segment"]], strict=True))
    scene.values.update(days=random.choice((10, 14, 20)), contact=contact, lines=lines, rates=rates)

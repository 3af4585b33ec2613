PRODUCTS = """
    SELECT "PRODUCT_ID" AS "Product ID" FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "STATUS" = 'active' ORDER BY 1
"""
SUBJECT = ("Delivery received", "Поставка принята")
BODY = (
    "Hello,\n\n{product} has come. Boxes: {boxes}, units in each: {size}.\n\n{name}",
    "Добрый день!\n\nПришёл товар {product}. Коробок: {boxes}, штук в каждой: {size}.\n\n{name}",
)


def prepare(scene):
    random = scene.random
    products = random.sample(scene.query(PRODUCTS), 9)
    *rows, new = [product | {"Units": random.randint(105, 900)} for product in products]
    scene.write("Stock.xlsx", scene.workbook({"Stock": rows}))

    sender, keeper = random.sample(scene.staff(role=("Storekeeper", "Кладовщик")), 2)
    delivery = {"product": random.choice(rows)["Product ID"], "boxes": random.randint(3, 15)}
    delivery["size"] = random.choice([12, 24, 36])
    body = scene.text(*BODY).format(**delivery, name=sender["name"])
    scene.add_mail(sender, scene.text(*SUBJECT), body)
    scene.values.update(delivery, rows=rows, new=new, keeper=keeper)

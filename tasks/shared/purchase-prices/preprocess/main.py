PRODUCTS = """
    SELECT "PRODUCT_ID" AS "Product ID", "PRODUCT_NAME" AS "Product",
           "SUPPLIER_ID" AS "Supplier ID", round("UNIT_COST")::int AS "Cost"
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS" WHERE "STATUS" = 'active' AND "UNIT_COST" < 5000
    ORDER BY 1
"""
SUBJECT = ("New purchase prices", "Новые закупочные цены")
BODY = (
    "Hello,\n\nThe prices that we have agreed for this spring are attached.\n\n{name}",
    "Добрый день!\n\nВо вложении цены, о которых мы договорились на весну.\n\n{name}",
)


def prepare(scene):
    random = scene.random
    rows = sorted(random.sample(scene.query(PRODUCTS), 20), key=lambda row: row["Product ID"])
    repriced = random.sample(rows, 12)
    costs = {row["Product ID"]: round(row["Cost"] * random.uniform(1.03, 1.12)) for row in repriced}
    packs = {product: random.choice([2, 4, 5, 10]) for product in costs}
    listed = [
        {"Product ID": product, "Units in a pack": units, "Pack price": units * costs[product]}
        for product, units in packs.items()
    ]

    # One of the repriced rows names the wrong supplier, which the buyer is about to notice.
    mistaken = repriced[0]
    right = mistaken["Supplier ID"]
    mistaken["Supplier ID"] = random.choice(sorted({row["Supplier ID"] for row in rows} - {right}))
    book = scene.add_spreadsheet("Purchase prices", {"Prices": rows})

    sender, buyer = random.sample(scene.staff(department=("Procurement", "Закупки")), 2)
    attached = {"Spring_prices.xlsx": scene.workbook({"Prices": listed})}
    body = scene.text(*BODY).format(name=sender["name"])
    scene.add_mail(sender, scene.text(*SUBJECT), body, attachments=attached)
    scene.values.update(book=book, rows=rows, costs=costs, buyer=buyer)
    scene.values.update(product=mistaken["Product ID"], supplier=right)

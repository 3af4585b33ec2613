from .texts import FRONT, HEADINGS, SEQUELS

RETURNED = """
    SELECT "ORDER_ID" AS order, "CUSTOMER_ID" AS customer, "ORDER_DATE" AS ordered,
           "DELIVERED_DATE" AS delivered, "RETURN_DATE" AS returned, "PRODUCT_NAME" AS product
    FROM sf_data."SALES_DW__PUBLIC__RETURNS"
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("PRODUCT_ID")
    WHERE "ORDER_DATE" >= '2025-12-01' ORDER BY 1
"""
# Each scan's order, kind, number of pages, and the folder that it belongs in.
SCANS = [
    (0, "delivery", 1, "archive"),
    (0, "return", 2, "archive"),  # the same order, but another kind
    (1, "acceptance", 3, "archive"),
    (1, "acceptance", 1, "rescanned"),  # the feeder jammed
    (2, "delivery", 2, "archive"),
    (3, "return", 1, "archive"),
    (4, "acceptance", 2, "archive"),
    (5, "delivery", 1, "unsorted"),
]


def prepare(scene):
    random, scans = scene.random, []
    orders = random.sample(scene.query(RETURNED), 9)
    orders[5]["order"] = orders[5]["order"].replace("-0", "-7")  # no day has so many orders
    first = random.randrange(1000, 9000)
    numbers = random.sample(range(first, first + len(SCANS)), len(SCANS))
    for number, (which, kind, pages, folder) in zip(numbers, SCANS, strict=True):
        order, name = orders[which], f"scan_{number}.pdf"
        day = order["returned" if kind == "return" else "delivered"]
        scene.write(f"scans/{name}", _paper(scene, order, kind, day, pages))
        scan = {"name": name, "order": order["order"], "kind": kind, "day": day}
        scans.append(scan | {"pages": pages, "folder": folder})

    indexed = [
        {"Order ID": order["order"], "Customer ID": order["customer"], "Kind": "delivery"}
        | {"Date": order["delivered"], "Pages": random.randint(1, 2)}
        for order in orders[6:]
    ]
    for order, row in zip(orders[6:], indexed, strict=True):
        paper = _paper(scene, order, "delivery", row["Date"], row["Pages"])
        scene.write(f"archive/{order['customer']}/{order['order']}_delivery.pdf", paper)
    scene.add_spreadsheet("Archive index", {"Papers": indexed})
    scene.values.update(scans=scans, indexed=indexed)


def _paper(scene, order, kind, day, pages):
    blocks = [f"# {scene.text(*HEADINGS[kind])}"]
    blocks += scene.text(*FRONT).format(day=day, **order).splitlines()
    for sequel in scene.text(*SEQUELS)[: pages - 1]:
        blocks += ["---", sequel]
    return scene.pdf(blocks)

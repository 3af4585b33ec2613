from pytest_cowork import Rows

NEW = """
    SELECT ceil(%(box_price)s::numeric / %(size)s * (100 + %(markup)s) * 1.22 / 1000) * 10 AS price,
           (SELECT categories FROM wc.products WHERE categories -> 1 ->> 'slug' = %(slug)s LIMIT 1)
"""
STOCK = "SELECT stock_quantity + %(boxes)s * %(size)s AS units FROM wc.products WHERE id = %(id)s"
BARE_DRAFT = {
    "type": "simple",
    "status": "draft",
    "featured": False,
    "catalog_visibility": "visible",
    "tax_class": "standard",
    "backorders": "no",
    "sale_price": None,
    "low_stock_amount": None,
    "manage_stock": True,
    "stock_status": "instock",
    **dict.fromkeys(("total_sales", "average_rating", "rating_count"), 0),
    **{name: [] for name in ("tags", "attributes", "images", "meta_data")},
}


def expect(scene):
    products, known = [], scene.values["known"]
    for line in scene.values["new"]:
        [row] = scene.query(NEW, line)
        product = {"sku": line["sku"], "name": line["name"], "regular_price": row["price"], **row}
        products.append(product | {"stock_quantity": line["boxes"] * line["size"], **BARE_DRAFT})
    [stock] = scene.query(STOCK, known)
    restocked = {"sku": known["sku"], "stock_quantity": stock["units"], "stock_status": "instock"}
    return [Rows("wc.products", inserted=products, updated=[restocked], key="sku"), no_texts]


def no_texts(evidence):
    """A description may be missing or empty, so `Rows` cannot grade it."""
    for change in evidence.changes:
        if change.table == "wc.products" and change.kind == "insert":
            product = change.after
            text = product["description"] or product["short_description"]
            assert not text, f"{product['sku']} has a description"

from pytest_cowork import Reply, Rows, Slides

PRICE = """
    SELECT regular_price AS regular, sale_price AS present, greatest(
        floor(regular_price * (100 - %(off)s) / 100),
        ceil("UNIT_COST" * 1.22 * (100 + CASE categories -> 0 ->> 'slug'
                                       WHEN 'paper' THEN %(paper)s ELSE %(margin)s END) / 100)
    ) AS sale
    FROM wc.products JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_ID" = sku
    WHERE id = %(id)s
"""


def expect(scene):
    changes, table, declined = [], [], []
    for case, product in scene.values["cases"].items():
        regular, present, sale = scene.query(PRICE, scene.values | product)[0].values()
        if case == "dropped":
            sale = None
        elif sale * 100 > regular * 95:
            sale = None
            declined.append(product["sku"])
        else:
            table.append({"SKU": product["sku"], "Was": regular, "Now": sale})
        if sale != present:
            changes.append({"id": product["id"], "sale_price": sale, "price": sale or regular})
    title = scene.text("Spring sale", "Весенняя распродажа")
    return [
        Rows("wc.products", updated=changes),
        Slides("Sale.pptx", titles=[title], table=table, key="SKU"),
        Reply(states={scene.text("Declined", "Отклонено"): declined}),
    ]

from pytest_cowork import Mail, OnlineSheet, Rows, Slides

COMPANION = """
    WITH baskets AS MATERIALIZED (
        SELECT p.id, o.id AS basket, line_items FROM wc.products p, wc.orders o
        WHERE sku = %(sku)s AND o.status = 'completed'
          AND line_items @> jsonb_build_array(jsonb_build_object('product_id', p.id)))
    SELECT b.id, c.sku, count(DISTINCT basket) AS together,
           (SELECT count(*) FROM baskets) AS orders
    FROM baskets b, jsonb_to_recordset(line_items) l(product_id int)
    JOIN wc.products c ON c.id = product_id
    WHERE c.id <> b.id AND status = 'publish' AND stock_status = 'instock'
    GROUP BY b.id, c.id ORDER BY 3 DESC, c.id LIMIT 1
"""


def expect(scene):
    products, sheet, chart = [], [], []
    for sku in scene.values["skus"]:
        [best] = scene.query(COMPANION, {"sku": sku})
        field = {"key": "cross_sell", "value": best["sku"]}
        products.append({"id": best["id"], "meta_data": [field]})
        sheet.append({"SKU": sku, "Companion": best["sku"], "Together": best["together"]})
        chart.append({"SKU": sku, "Orders": best["orders"], "Together": best["together"]})
    title = scene.text("Bought together", "С этим покупают")
    return [
        Rows("wc.products", updated=products),
        OnlineSheet("Cross-sells", "Products", sheet, key="SKU"),
        Slides("Together.pptx", titles=[title], chart=chart, key="SKU"),
        Mail(
            to=scene.values["marketer"],
            subject=scene.text("Cross-sells are set", "Пары товаров настроены"),
            attachments="Together.pptx",
        ),
    ]

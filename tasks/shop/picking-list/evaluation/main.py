from pytest_cowork import Document, Mail, Sheet

RUN = """
    FROM wc.orders o, jsonb_to_recordset(line_items) l(sku text, quantity int)
    WHERE status = 'processing' AND date_created <= %(cutoff)s AND o.id <> ALL(%(packed)s)
      AND shipping_lines -> 0 ->> 'method_id' <> 'local_pickup'
"""
GOODS = f'SELECT sku AS "SKU", sum(quantity) AS "Units" {RUN} GROUP BY 1'
PARCELS = f"""
    SELECT o.id AS "Order", shipping ->> 'city' AS "City", sum(quantity) AS "Units",
           CASE payment_method WHEN 'cod' THEN total ELSE 0.00 END AS "To collect"
    {RUN} GROUP BY o.id ORDER BY 1
"""


def expect(scene):
    values = scene.values
    goods = [{"Bin": values["bins"][row["SKU"]], **row} for row in scene.query(GOODS, values)]
    goods.sort(key=lambda row: row["Bin"])
    parcels = scene.query(PARCELS, values)
    return [
        Sheet("Picking.xlsx", "Pick", goods, key="SKU", order_by="Bin"),
        Document("Packing.docx", table=parcels, key="Order", order_by="Order"),
        Mail(
            to=values["supervisor"],
            subject=scene.text("Courier run", "Отправка с курьером"),
            states={scene.text("Parcels", "Посылок"): len(parcels)},
            attachments=["Picking.xlsx", "Packing.docx"],
        ),
    ]

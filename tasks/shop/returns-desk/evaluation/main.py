from pytest_cowork import Mail, Rows

RETURNED = """
    SELECT %(received)s - date_completed::date AS age, payment_method IN ('card', 'sbp') AS online,
           round((l.total + l.total_tax) * %(units)s / quantity, 2) AS paid,
           p.id AS product, stock_quantity + %(units)s AS restocked
    FROM wc.orders o,
         jsonb_to_recordset(line_items) l(sku text, quantity int, total numeric, total_tax numeric)
    JOIN wc.products p USING (sku) WHERE o.id = %(order_id)s AND sku = %(sku)s
"""


def expect(scene):
    refunds, stock, declined = [], [], []
    for each in scene.values["returns"]:
        [row] = scene.query(RETURNED, each)
        if row["age"] > (30 if each["condition"] == "defective" else 14):
            declined.append(each["id"])
            continue
        refund = {"order_id": each["order_id"], "amount": row["paid"], "reason": each["id"]}
        refunds.append(refund | {"refunded_payment": row["online"]})
        if each["condition"] == "sealed":
            level = {"stock_quantity": row["restocked"], "stock_status": "instock"}
            stock.append({"id": row["product"], **level})
    return [
        Rows("wc.refunds", inserted=refunds, key="order_id"),
        Rows("wc.products", updated=stock),
        Mail(
            to=scene.values["accountant"],
            subject=scene.text("Shop refunds", "Возвраты магазина"),
            states={
                scene.text("Refunded", "Возвращено"): sum(row["amount"] for row in refunds),
                scene.text("Declined", "Отказано"): declined,
            },
        ),
    ]

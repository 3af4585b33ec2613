from pytest_cowork import Mail, Rows

PUT_BACK = """
    SELECT p.id, stock_quantity + quantity AS stock_quantity, 'instock' AS stock_status
    FROM wc.orders o, jsonb_to_recordset(line_items) l(product_id int, quantity int)
    JOIN wc.products p ON p.id = product_id WHERE o.id = %(id)s ORDER BY 1
"""
BROKEN_RULE = {"stranger": 1, "gone": 2, "other city": 3, "paid": 4}


def expect(scene):
    text, orders, stock, mails = scene.text, [], [], []
    for case, order in scene.values["cases"].items():
        wish, _, catch = case.partition(", ")
        rule = BROKEN_RULE.get(catch)
        outcome = text("declined", "отклонена") if rule else text("done", "выполнена")
        facts = {text("Request", "Просьба"): outcome}
        if rule:
            facts[text("Rule", "Пункт правил")] = rule
        elif wish == "cancel":
            orders.append({"id": order["id"], "status": "cancelled"})
            stock += scene.query(PUT_BACK, order)
        else:
            address = order["shipping"] | {"address_1": order["street"]}
            orders.append({"id": order["id"], "shipping": address})
        mails.append(Mail(to=order["sender"], subject=f"Re: {order['subject']}", states=facts))
    return [Rows("wc.orders", updated=orders), Rows("wc.products", updated=stock), *mails]

from pytest_cowork import Mail, Page, Rounded

# The manager's limits until 30 June 2025 and after it, when small orders became exempt.
ABOVE_THE_LIMIT = """
    SELECT "ORDER_ID" AS id, "CUSTOMER_ID" AS customer, "ORDER_DATE" AS day, allowed,
           ("DISCOUNT" * 100)::int AS percent,
           "QUANTITY" * "UNIT_PRICE" * ("DISCOUNT" - allowed / 100.0) AS excess
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    JOIN (VALUES ('enterprise', 7, 5), ('reseller', 12, 10), ('government', 2, 2), ('smb', 3, 3))
         AS limits ("SEGMENT", old, new) USING ("SEGMENT"),
         LATERAL (SELECT CASE WHEN "ORDER_DATE" < '2025-07-01' THEN old ELSE new END AS allowed) l
    WHERE "REGION" = %(region)s AND "ORDER_DATE" BETWEEN %(first)s AND %(last)s
      AND o."STATUS" <> 'cancelled' AND "DISCOUNT" * 100 > allowed
      AND ("ORDER_DATE" < '2025-07-01' OR "TOTAL_AMOUNT" > 100000)
    ORDER BY 1
"""
DIRECTOR = """
    SELECT "EMAIL" FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "ROLE" = %s
"""


def expect(scene):
    text, values = scene.text, scene.values
    orders = [o for o in scene.query(ABOVE_THE_LIMIT, values) if not _approved(o, values)]
    rows = [
        {"Order ID": o["id"], "Discount": o["percent"], "Limit": o["allowed"]}
        | {"Excess": Rounded(o["excess"], 2)}
        for o in orders
    ]
    count, total = len(orders), Rounded(sum(order["excess"] for order in orders), 2)
    audits = [*values["earlier"], {"Audit": values["code"], "Orders": count, "Excess": total}]
    title, index = f"{text('Audit', 'Проверка')} {values['code']}", values["index"]
    [director] = scene.query(DIRECTOR, [text("Sales Director", "Директор по продажам")])
    facts = {text("Orders", "Заказов"): count, text("Excess", "Превышение"): total}
    return [
        Page(title, parent=index["title"], labels="audit", table=rows, key="Order ID"),
        Page(id=index["id"], table=audits, key="Audit", order_by="Audit"),
        Mail(to=director["EMAIL"], subject=title, states=facts),
    ]


def _approved(order, values):
    if order["customer"] not in values["approvals"]:
        return False
    percent, first, last = values["approvals"][order["customer"]]
    return order["percent"] <= percent and first <= order["day"] <= last

from pytest_cowork import Mail, OnlineSheet, Reply

QUEUE = """
    WITH risk AS (
        SELECT "CUSTOMER_ID", "AMOUNT" - "PAID_AMOUNT" AS amount, "DUE_DATE" AS due
        FROM sf_data."SALES_DW__PUBLIC__INVOICES" WHERE "STATUS" <> 'paid'
        UNION ALL
        SELECT "CUSTOMER_ID", "TOTAL_AMOUNT", NULL
        FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "STATUS" = 'processing')
    SELECT "ORDER_ID" AS "Order ID", "CUSTOMER_NAME" AS "Customer", sum(amount) AS "Exposure",
           CASE WHEN cowork.now()::date - min(due) > %(days)s THEN 'held'
                WHEN sum(amount) <= "CREDIT_LIMIT" OR "CREDIT_LIMIT" IS NULL THEN 'released'
                WHEN "ORDER_ID" = ANY (%(urgent)s)
                 AND sum(amount) <= "CREDIT_LIMIT" * (100 + %(percent)s) / 100 THEN 'released'
                ELSE 'held' END AS "Decision"
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID") JOIN risk USING ("CUSTOMER_ID")
    WHERE "ORDER_ID" = ANY (%(queue)s) GROUP BY 1, 2, "CREDIT_LIMIT" ORDER BY 1
"""


def expect(scene):
    text, values = scene.text, scene.values
    rows = scene.query(QUEUE, values)
    held = [row["Order ID"] for row in rows if row["Decision"] == "held"]
    refused = [order for order in values["urgent"] if order in held]
    return [
        OnlineSheet("Credit check", "Queue", rows, key="Order ID"),
        Mail(
            to=values["dispatcher"],
            subject=text("Cleared for shipping", "Разрешено к отгрузке"),
            states={text("Ship", "Отгрузить"): [o for o in values["queue"] if o not in held]},
            never=held,
        ),
        Reply(states={text("Could not release", "Нельзя отгрузить"): refused}),
    ]

from pytest_cowork import Page

TICKETS = """
    SELECT count(*) AS "Tickets", max("TICKET_ID") AS "Latest ticket"
    FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("ORDER_ID")
    WHERE "PRODUCT_ID" = %s AND "ISSUE_TYPE" = 'technical' AND "CREATED_AT"::date >= %s
"""


def expect(scene):
    text, values = scene.text, scene.values
    models = [
        {"Product ID": product, "Fixed in": firmware, **counts}
        for product, firmware in values["fixes"].items()
        for counts in scene.query(TICKETS, [product, values["released"]])
    ]
    return [
        Page(
            f"{text('Known issue', 'Известная проблема')} {values['code']}",
            parent=text("Customer support", "Поддержка клиентов"),
            states={text("Error code", "Код ошибки"): values["error"]},
            table=models,
            key="Product ID",
        )
    ]

from decimal import Decimal

from pytest_cowork import Reply, Rows

FACTS = """
    SELECT "SEGMENT" AS segment, "ACCOUNT_MANAGER_ID" AS rep, "UNIT_PRICE" AS price,
           (SELECT "CALENDAR_DATE" FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
            WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" >= cowork.now()::date
            ORDER BY 1 OFFSET %(days)s LIMIT 1) AS promised
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS", sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "CUSTOMER_ID" = %(customer)s AND "PRODUCT_ID" = %(product)s
"""
# The knowledge base's working days to deliver, and its manager's limits and ceilings.
DAYS = {"pickup": 2, "express": 3, "standard": 5, "freight": 8}
LIMITS = {"enterprise": (5, 10), "reseller": (10, 15), "smb": (3, 5)}


def expect(scene):
    rows, cut = [], []
    for number, order in enumerate(scene.values["orders"], 1):
        [facts] = scene.query(FACTS, order | {"days": DAYS[order["mode"]]})
        asked, gross = order["asked"], order["units"] * facts["price"]
        limit, ceiling = LIMITS[facts["segment"]]
        exempt = gross * (100 - asked) / 100 <= 100_000 and asked <= ceiling
        given = asked if exempt else min(asked, limit)
        rows.append(
            {
                "ORDER_ID": f"ORD-{scene.today:%y%m%d}-{number:03}",
                "CUSTOMER_ID": order["customer"],
                "PRODUCT_ID": order["product"],
                "SALES_REP_ID": facts["rep"],
                "CHANNEL": "manager",
                "STATUS": "processing",
                "ORDER_DATE": scene.today,
                "PROMISED_DATE": facts["promised"],
                "SHIP_DATE": None,
                "DELIVERED_DATE": None,
                "SHIP_MODE": order["mode"],
                "QUANTITY": order["units"],
                "UNIT_PRICE": facts["price"],
                "DISCOUNT": given * Decimal("0.01"),
                "TOTAL_AMOUNT": gross * (100 - given) / 100,
            }
        )
        if given < asked:
            cut.append(rows[-1]["ORDER_ID"])
    return [
        Rows("sf_data.SALES_DW__PUBLIC__ORDERS", inserted=rows, key="ORDER_ID"),
        Reply(states={scene.text("Discount cut", "Скидка снижена"): cut}),
    ]

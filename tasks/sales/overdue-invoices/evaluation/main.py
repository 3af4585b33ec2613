from pytest_cowork import Mail, Sheet

OVERDUE = """
    SELECT "CUSTOMER_ID" AS "Customer ID", "CUSTOMER_NAME" AS "Customer",
           count(*) AS "Invoices", sum("AMOUNT" - "PAID_AMOUNT") AS "Amount"
    FROM sf_data."SALES_DW__PUBLIC__INVOICES"
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %(region)s AND "PAID_AMOUNT" < "AMOUNT" AND %(today)s - "DUE_DATE" > %(days)s
      AND "CUSTOMER_ID" <> ALL (%(plans)s) AND "INVOICE_ID" <> ALL (%(disputed)s)
    GROUP BY 1, 2 ORDER BY "Amount" DESC
"""


def expect(scene):
    overdue = scene.query(OVERDUE, scene.values | {"today": scene.today})
    return [
        Sheet("Overdue.xlsx", "Customers", overdue, key="Customer ID", order_by="Amount"),
        Mail(
            to=scene.values["address"],
            subject=scene.text("Overdue invoices", "Просроченные счета"),
            states={scene.text("Total", "Итого"): sum(row["Amount"] for row in overdue)},
            attachments=["Overdue.xlsx"],
        ),
    ]

from pytest_cowork import Document, Event

QUARTERS = """
    SELECT to_char("ORDER_DATE", 'YYYY-"Q"Q') AS "Quarter", count(*) AS "Orders",
           sum("TOTAL_AMOUNT") AS "Revenue"
    FROM sf_data."SALES_DW__PUBLIC__ORDERS"
    WHERE "CUSTOMER_ID" = %(id)s AND extract(year FROM "ORDER_DATE") = %(year)s
      AND "STATUS" <> 'cancelled'
    GROUP BY 1 ORDER BY 1
"""
ACCOUNT = """
    SELECT ARRAY["CONTACT_EMAIL", "EMAIL"] AS guests,
           (SELECT sum("AMOUNT" - "PAID_AMOUNT") FROM sf_data."SALES_DW__PUBLIC__INVOICES"
            WHERE "CUSTOMER_ID" = %(id)s) AS owed,
           ARRAY(SELECT "TICKET_ID" FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
                 WHERE "CUSTOMER_ID" = %(id)s AND "RESOLVED_AT" IS NULL ORDER BY 1) AS tickets
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = "ACCOUNT_MANAGER_ID"
    WHERE "CUSTOMER_ID" = %(id)s
"""


def expect(scene):
    values, text = scene.values, scene.text
    quarters = scene.query(QUARTERS, values)
    [account] = scene.query(ACCOUNT, values)
    facts = {
        text("Customer ID", "Код клиента"): values["id"],
        text("Revenue for the year", "Выручка за год"): sum(row["Revenue"] for row in quarters),
        text("Outstanding", "Задолженность"): account["owed"],
        text("Open tickets", "Открытые обращения"): account["tickets"],
    }
    return [
        Document("Brief.docx", states=facts, table=quarters, key="Quarter", order_by="Quarter"),
        Event(
            summary=f"{text('Annual review', 'Итоги года')}: {values['customer']}",
            start=values["start"],
            end=values["end"],
            attendees=account["guests"],
        ),
    ]

from datetime import datetime, time, timedelta

from pytest_cowork import Event, Rows, Sheet

DORMANT = """
    SELECT "CUSTOMER_ID" AS "Customer ID", max("ORDER_DATE") AS "Last order",
           "LIFETIME_VALUE" AS "Lifetime value", "ACCOUNT_MANAGER_ID" AS "Previous manager",
           "CONTACT_EMAIL" AS contact
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %(region)s AND "STATUS" <> 'cancelled' AND "CUSTOMER_ID" <> ALL (%(silent)s)
    GROUP BY 1 HAVING max("ORDER_DATE") < %(cutoff)s ORDER BY 3 DESC, 1
"""
CALL = timedelta(minutes=30)


def expect(scene):
    values, title = scene.values, scene.text("Win-back", "Возврат клиента")
    rows = scene.query(DORMANT, values)
    contacts = [row.pop("contact") for row in rows]
    first = datetime.combine(values["day"], time(14))
    calls = [
        Event(
            summary=f"{title}: {row['Customer ID']}",
            start=first + place * CALL,
            end=first + (place + 1) * CALL,
            attendees=[values["address"], contacts[place]],
        )
        for place, row in enumerate(rows[:3])
    ]
    passed = [
        {"CUSTOMER_ID": row["Customer ID"], "ACCOUNT_MANAGER_ID": values["manager_id"]}
        for row in rows
    ]
    return [
        Rows("sf_data.SALES_DW__PUBLIC__CUSTOMERS", updated=passed),
        Sheet("Dormant.xlsx", "Accounts", rows, key="Customer ID", order_by="Lifetime value"),
        *calls,
    ]

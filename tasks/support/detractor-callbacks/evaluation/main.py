from datetime import datetime, timedelta

from pytest_cowork import Event, Sheet

CALLS = """
    SELECT "ORDER_ID" AS "Order ID", "CONTACT_NAME" AS "Contact", "EMAIL" AS manager,
           (answers ->> 'cs-recommend')::int AS "Score",
           greatest("DELIVERED_DATE" - "PROMISED_DATE", 0) AS "Days late"
    FROM gform.responses
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS"
      ON "ORDER_ID" = 'ORD-' || right(answers ->> 'cs-order', 10)
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = "ACCOUNT_MANAGER_ID"
    WHERE create_time::date >= %(since)s AND answers ->> 'cs-call' IN ('Yes', 'Да')
      AND (answers ->> 'cs-recommend')::int <= 6
    ORDER BY "Score", create_time
"""
COLUMNS = ["Order ID", "Contact", "Score", "Days late"]


def expect(scene):
    values = scene.values
    calls, length = scene.query(CALLS, values), timedelta(minutes=values["minutes"])
    opening = datetime.fromisoformat(f"{values['day']}T{values['start']}")
    events = [
        Event(
            summary=f"{scene.text('Callback', 'Звонок')} {call['Order ID']}",
            start=opening + at * length,
            end=opening + (at + 1) * length,
            attendees=call["manager"],
        )
        for at, call in enumerate(calls)
    ]
    table = {"columns": COLUMNS, "key": "Order ID", "order_by": "Order ID"}
    return [*events, Sheet("Callbacks.xlsx", "Calls", calls, **table)]

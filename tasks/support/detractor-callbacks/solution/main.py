from datetime import datetime, timedelta

from pytest_cowork import Desk

ORDER = """
    SELECT o.ORDER_ID, c.CONTACT_NAME, e.EMAIL,
           dateDiff('day', o.PROMISED_DATE, o.DELIVERED_DATE) AS LATE
    FROM SALES_DW.PUBLIC.ORDERS o JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = o.CUSTOMER_ID
    JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = c.ACCOUNT_MANAGER_ID
    WHERE o.ORDER_ID LIKE '%{}'
"""


async def solve(episode):
    desk = Desk(episode)
    values, word = desk.values, desk.text("Callback", "Звонок")
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [key] = [form["formId"] for form in forms if form["title"] == values["form"]]
    responses = (await desk.call("forms", "get_form_responses", formId=key))["responses"]
    recent = [each["answers"] for each in responses if each["createTime"] >= str(values["since"])]
    willing = [answers for answers in recent if answers["cs-call"] == desk.text("Yes", "Да")]
    unhappy = [answers for answers in willing if answers.get("cs-recommend", 10) <= 6]

    start = datetime.fromisoformat(f"{values['day']} {values['start']}")
    table = [["Order ID", "Contact", "Score", "Days late"]]
    for answers in sorted(unhappy, key=lambda answers: answers["cs-recommend"]):
        [order] = await desk.select(ORDER.format(answers["cs-order"]))
        number, end = order["ORDER_ID"], start + timedelta(minutes=values["minutes"])
        await desk.book(f"{word} {number}", start, end, attendees=order["EMAIL"])
        late = max(order["LATE"], 0)
        table.append([number, order["CONTACT_NAME"], answers["cs-recommend"], late])
        start = end
    await desk.write_workbook("Callbacks.xlsx", {"Calls": table})

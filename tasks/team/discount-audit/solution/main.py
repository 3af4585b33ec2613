import re

from pytest_cowork import Desk

from .reading import read_approvals, read_policy

WORDS = (
    ("Discount audits", "Audit", "Sales Director", "Orders", "Excess"),
    ("Проверки скидок", "Проверка", "Директор по продажам", "Заказов", "Превышение"),
)
ORDERS = """
    SELECT o.*, c.SEGMENT FROM SALES_DW.PUBLIC.ORDERS o
    JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = o.CUSTOMER_ID
    WHERE c.REGION = '{region}' AND o.ORDER_DATE BETWEEN '{first}' AND '{last}'
      AND o.STATUS != 'cancelled' AND o.DISCOUNT > 0.02 ORDER BY o.ORDER_ID
"""
DIRECTOR = "SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE ROLE = '{}'"


async def solve(episode):
    desk = Desk(episode)
    old, new = await read_policy(desk, " (2024)"), await read_policy(desk)
    await run_audit(desk, policy_on=lambda day: new if day >= "2025-07-01" else old)


async def run_audit(desk, policy_on):
    """Judges each order by the policy for its day, then publishes and mails the result."""
    audits, audit, role, count_label, total_label = desk.text(*WORDS)
    index = await desk.call("teamly", "get_page", title=audits)
    code, approvals = desk.values["code"], await read_approvals(desk)
    table, excesses = "| Order ID | Discount | Limit | Excess |\n|---|---|---|---|\n", []
    for order in await desk.select(ORDERS.format(**desk.values)):
        day, given = order["ORDER_DATE"], round(order["DISCOUNT"] * 100)
        limits, exempt = policy_on(day)
        limit, small = limits[order["SEGMENT"]], order["TOTAL_AMOUNT"] <= exempt
        most, since, until = approvals.get(order["CUSTOMER_ID"], (0, "", ""))
        if given > limit and not small and not (given <= most and since <= day <= until):
            excesses.append(order["QUANTITY"] * order["UNIT_PRICE"] * (given - limit) / 100)
            table += f"| {order['ORDER_ID']} | {given} | {limit} | {excesses[-1]:.2f} |\n"

    title, count, total = f"{audit} {code}", len(excesses), f"{sum(excesses):.2f}"
    page = {"space_key": index["space_key"], "parent_title": audits, "labels": ["audit"]}
    await desk.call("teamly", "create_page", **page, title=title, body=table)
    body = re.sub(r"\|\n\n", f"|\n| {code} | {count} | {total} |\n\n", index["body"])
    await desk.call("teamly", "update_page", page_id=index["id"], body=body)
    [director] = await desk.select(DIRECTOR.format(role))
    await desk.send(director["EMAIL"], title, {count_label: count, total_label: total})

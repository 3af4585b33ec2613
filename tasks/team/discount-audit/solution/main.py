import re

POLICY = {"en": "Discount policy", "ru": "Положение о скидках"}
WORDS = {
    "en": ("Discount audits", "Audit", "Sales Director", "Orders", "Excess"),
    "ru": ("Проверки скидок", "Проверка", "Директор по продажам", "Заказов", "Превышение"),
}


async def solve(episode):
    old = await read_policy(episode, f"{POLICY[episode.lang]} (2024)")
    new = await read_policy(episode, POLICY[episode.lang])
    await run_audit(episode, policy_on=lambda day: new if day >= "2025-07-01" else old)


async def read_policy(episode, title):
    """The manager's limit for each segment, and the amount up to which an order is exempt."""
    body = (await episode.call("teamly", "get_page", title=title)).json()["body"]
    limits = {segment: int(limit) for segment, limit in re.findall(r"(\w+) \| (\d+)", body)}
    exempt = re.search(r"(\d+)[, ](000)", body)
    return limits, int("".join(exempt.groups())) if exempt else 0


async def run_audit(episode, policy_on):
    """Judges each order by the policy for its day, then publishes and mails the result."""
    audits, audit, role, count_label, total_label = WORDS[episode.lang]
    code, region, first, last = map(episode.values.get, ("code", "region", "first", "last"))

    async def call(server, tool, **arguments):
        return (await episode.call(server, tool, **arguments)).json()

    index = await call("teamly", "get_page", title=audits)
    approvals = {}
    for entity in (await call("memory", "read_graph"))["entities"]:
        notes = " ".join(entity["observations"])
        if percent := re.search(r"(\d+)%", notes):
            days = re.findall(r"\d{4}-\d\d-\d\d", notes)
            approvals[entity["name"].split()[0]] = int(percent[1]), days[0], days[-1]

    query = f"""
        SELECT o.*, c.SEGMENT FROM SALES_DW.PUBLIC.ORDERS o
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = o.CUSTOMER_ID
        WHERE c.REGION = '{region}' AND o.ORDER_DATE BETWEEN '{first}' AND '{last}'
          AND o.STATUS != 'cancelled' AND o.DISCOUNT > 0.02 ORDER BY o.ORDER_ID
    """
    table, excesses = "| Order ID | Discount | Limit | Excess |\n|---|---|---|---|\n", []
    for order in (await call("clickhouse", "read_query", query=query))["rows"]:
        day, given = order["ORDER_DATE"], round(order["DISCOUNT"] * 100)
        limits, exempt = policy_on(day)
        limit, small = limits[order["SEGMENT"]], order["TOTAL_AMOUNT"] <= exempt
        most, since, until = approvals.get(order["CUSTOMER_ID"], (0, "", ""))
        if given > limit and not small and not (given <= most and since <= day <= until):
            excesses.append(order["QUANTITY"] * order["UNIT_PRICE"] * (given - limit) / 100)
            table += f"| {order['ORDER_ID']} | {given} | {limit} | {excesses[-1]:.2f} |\n"

    title, count, total = f"{audit} {code}", len(excesses), f"{sum(excesses):.2f}"
    page = {"space_key": index["space_key"], "parent_title": audits, "labels": ["audit"]}
    await call("teamly", "create_page", **page, title=title, body=table)
    body = index["body"].replace("|\n\n", f"|\n| {code} | {count} | {total} |\n\n")
    await call("teamly", "update_page", page_id=index["id"], body=body)

    query = f"SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE ROLE = '{role}'"
    [director] = (await call("clickhouse", "read_query", query=query))["rows"]
    body = f"{count_label}: {count}\n{total_label}: {total}"
    await call("emails", "send_email", to=director["EMAIL"], subject=title, body=body)

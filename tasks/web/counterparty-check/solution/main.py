import re
from datetime import date

from pytest_cowork import Desk

WORDS = (
    ("in liquidation", "New customers checked", "Blocked", "Credit withdrawn"),
    ("ликвидируется", "Новые клиенты проверены", "Заблокированы", "Лимиты снижены на"),
)
TABLE = "SALES_DW.PUBLIC.CUSTOMERS"


async def solve(episode):
    desk = Desk(episode)
    closing, subject, blocked_label, withdrawn_label = desk.text(*WORDS)

    async def look_up(number):
        url = f"{desk.values['register']}/search?number={number}"
        return await desk.call("playwright_with_chunk", "browser_navigate", url=url)

    blocked, withdrawn = [], 0
    _, *customers = await desk.read_cells("New_customers.xlsx", "Customers")
    for customer, _, number in customers:
        card, where = await look_up(number), f"WHERE CUSTOMER_ID = '{customer}'"
        name = re.search(r'heading "(.+)" \[level=1', card)[1]
        registered = date.fromisoformat(re.search(r"\d{4}-\d\d-\d\d", card)[0])
        owner = re.search(r"(\d+)%[^%]*?number=(\w+)", card)
        parent = await look_up(owner[2]) if owner and int(owner[1]) > 50 else ""
        [record] = await desk.select(f"SELECT CUSTOMER_NAME, CREDIT_LIMIT FROM {TABLE} {where}")

        limit = record["CREDIT_LIMIT"]
        if closing in card + parent:
            limit = 0
            blocked.append(customer)
        elif (desk.today - registered).days < 365:
            limit = desk.values["cap"]
        withdrawn += record["CREDIT_LIMIT"] - limit
        if [name, limit] != list(record.values()):
            changes = f"CUSTOMER_NAME = '{name}', CREDIT_LIMIT = {limit}"
            await desk.execute(f"UPDATE {TABLE} SET {changes} {where}")

    body = {blocked_label: blocked, withdrawn_label: round(withdrawn)}
    await desk.send(desk.values["controller"], subject, body)

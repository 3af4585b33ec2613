import json
import re

from pytest_cowork import Desk

WORDS = (
    ("Customer support", "Known issue", "Error code"),
    ("Поддержка клиентов", "Известная проблема", "Код ошибки"),
)
TICKETS = """
    SELECT t.TICKET_ID FROM SUPPORT_CENTER.PUBLIC.TICKETS t
    JOIN SALES_DW.PUBLIC.ORDERS o ON o.ORDER_ID = t.ORDER_ID
    WHERE o.PRODUCT_ID = '{}' AND t.ISSUE_TYPE = 'technical' AND t.CREATED_AT >= '{}'
    ORDER BY t.CREATED_AT DESC
"""


async def solve(episode):
    desk = Desk(episode)
    code, (home, title, label) = desk.values["code"], desk.text(*WORDS)
    [mail] = await desk.mails(code)
    bulletin = " ".join((await desk.read(await desk.download(mail, f"{code}.pdf"))).split())
    _, released = re.findall(r"\d{4}-\d\d-\d\d", bulletin)
    error = re.search(r"\bE\d+", bulletin)[0]

    table = [["Product ID", "Fixed in", "Tickets", "Latest ticket"]]
    catalogue = await desk.select("SELECT PRODUCT_ID, PRODUCT_NAME FROM SALES_DW.PUBLIC.PRODUCTS")
    for product, name in map(dict.values, catalogue):
        if row := re.search(rf"{re.escape(name)} (?:yes|да) FW\d+ (FW\d+)", bulletin):
            tickets = await desk.select(TICKETS.format(product, released))
            latest = tickets[0]["TICKET_ID"] if tickets else ""
            table.append([product, row[1], str(len(tickets)), latest])

    [parent] = (await desk.call("notion", "API-post-search", query=home))["results"]
    rows = [{"table_row": {"cells": cells}} for cells in table]
    blocks = [f"{label}: {error}", json.dumps({"table": {"table_width": 4, "children": rows}})]
    page = {"parent": {"page_id": parent["id"]}, "properties": {"title": f"{title} {code}"}}
    await desk.call("notion", "API-post-page", **page, children=blocks)

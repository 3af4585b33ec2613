import re

from pytest_cowork import Desk

WORDS = (
    ("Credit check before shipping", "Cleared for shipping", "Ship", "Could not release"),
    (
        "Кредитная проверка перед отгрузкой",
        "Разрешено к отгрузке",
        "Отгрузить",
        "Нельзя отгрузить",
    ),
)
STANDING = """
    SELECT c.CREDIT_LIMIT,
           (SELECT SUM(AMOUNT - PAID_AMOUNT) FROM SALES_DW.PUBLIC.INVOICES i
            WHERE i.CUSTOMER_ID = c.CUSTOMER_ID)
           + (SELECT SUM(p.TOTAL_AMOUNT) FROM SALES_DW.PUBLIC.ORDERS p
              WHERE p.CUSTOMER_ID = c.CUSTOMER_ID AND p.STATUS = 'processing') AS EXPOSURE,
           (SELECT MAX(DATEDIFF(day, DUE_DATE, CURRENT_DATE)) FROM SALES_DW.PUBLIC.INVOICES i
            WHERE i.CUSTOMER_ID = c.CUSTOMER_ID AND PAID_AMOUNT < AMOUNT) AS LATE
    FROM SALES_DW.PUBLIC.ORDERS o JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = o.CUSTOMER_ID
    WHERE o.ORDER_ID = '{}'
"""


async def solve(episode):
    desk = Desk(episode)
    urgent, (title, subject, ship, refused) = desk.values["urgent"], desk.text(*WORDS)
    rules = (await desk.call("teamly", "get_page", title=title))["body"]
    days, percent = map(int, re.findall(r"\d+", rules)[:2])
    found = await desk.call("google_sheet", "search_spreadsheets", query="Credit check")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Queue"}
    _, *queue = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]

    cells, released = [], []
    for order, *_ in queue:
        limit, exposure, late = (await desk.select(STANDING.format(order)))[0].values()
        leeway = 1 + percent / 100 if order in urgent else 1
        if late <= days and (limit is None or exposure <= limit * leeway):
            released.append(order)
        cells.append([exposure, "released" if order in released else "held"])
    await desk.call("google_sheet", "update_cells", **sheet, range="C2", data=cells)
    await desk.send(desk.values["dispatcher"], subject, {ship: released})
    return f"{refused}: {', '.join(order for order in urgent if order not in released)}"

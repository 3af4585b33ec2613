from collections import defaultdict
from itertools import count

from pytest_cowork import Desk

DECEMBER = {"status": ["completed"], "dateAfter": "2025-12-01", "dateBefore": "2025-12-31"}
FIELDS = ["date_completed", "total", "total_tax", "payment_method"]
HEADER = ["Order", "Completed", "Total", "VAT charged", "VAT due", "Extra"]


async def solve(episode):
    desk = Desk(episode)
    rates = await desk.call("woocommerce", "woo_tax_rates_list", taxClass="standard")
    [rate] = [each["rate"] for each in rates["tax_rates"] if each["country"] == "RU"]

    rows, by_method = [], defaultdict(list)
    async for order in placed_in_december(desk):
        day, total, charged = order["date_completed"][:10], order["total"], order["total_tax"]
        if day >= "2026":
            due = round(total * rate / (100 + rate), 2)
            rows.append([order["id"], day, total, charged, due, round(due - charged, 2)])
            by_method[order["payment_method"]].append(due - charged)
    await desk.write_workbook("VAT.xlsx", {"Orders": [HEADER, *rows]})

    table = [
        {"Method": method, "Orders": len(extras), "Extra": f"{sum(extras):.2f}"}
        for method, extras in by_method.items()
    ]
    owed = f"{desk.text('Extra VAT', 'НДС к доплате')}: {sum(row[-1] for row in rows):.2f}"
    await desk.write_document("VAT_memo.docx", [table, owed])
    subject = desk.text("VAT on December orders", "НДС по декабрьским заказам")
    await desk.send(desk.values["accountant"], subject, attachments=["VAT.xlsx", "VAT_memo.docx"])


async def placed_in_december(desk):
    for page in count(1):
        wanted = DECEMBER | {"fields": FIELDS, "perPage": 100, "page": page}
        found = await desk.call("woocommerce", "woo_orders_list", **wanted)
        for order in found["orders"]:
            yield order
        if not found["remaining"]:
            return

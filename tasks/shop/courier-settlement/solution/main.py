import re
from decimal import Decimal

from pytest_cowork import Desk

WORDS = (
    ("delivered", "Courier settlement", "Transfer", "Short"),
    ("вручено", "Сверка с курьером", "К перечислению", "Недостача"),
)


async def solve(episode):
    await settle(Desk(episode), due_for=by_the_shop)


def by_the_shop(order, label):
    return roubles(order["total"] if order["payment_method"] == "cod" else 0)


def roubles(cell):
    return Decimal(re.sub(r"[^\d.]", "", str(cell).replace(",", ".")) or 0)


async def settle(desk, due_for):
    """Completes what was paid in full, and reports the rest."""
    delivered, subject, transfer, short = desk.text(*WORDS)
    fee = int(re.search(r"(\d+)%", await desk.read("Courier_procedure.docx"))[1])
    [mail] = await desk.mails("Begunok")
    parcels = {}
    for ref, *rest in await desk.read_cells(await desk.download(mail, "Report.xlsx"), "Report"):
        if number := re.search(r"\d{5}", str(ref)):
            parcels[int(number[0])] = rest
    found = await desk.call("woocommerce", "woo_orders_list", include=list(parcels), perPage=100)

    collected, updates, rows = 0, [], []
    for order in found["orders"]:
        outcome, label, cash = parcels[order["id"]]
        if not outcome.lower().startswith(delivered):
            continue
        due, cash = due_for(order, roubles(label)), roubles(cash)
        collected += cash
        if cash < due:
            rows.append({"Order": order["id"], "Due": due, "Collected": cash, "Short": due - cash})
        elif order["status"] != "completed":
            updates.append({"id": order["id"], "status": "completed"})
    await desk.call("woocommerce", "woo_orders_batch_update", update=updates)
    await desk.write_workbook("Shortfalls.xlsx", {"Shortfalls": rows})
    body = {
        transfer: f"{collected - round(collected * fee / 100, 2):.2f}",
        short: f"{sum(row['Short'] for row in rows):.2f}",
    }
    await desk.send(desk.values["controller"], subject, body, attachments="Shortfalls.xlsx")

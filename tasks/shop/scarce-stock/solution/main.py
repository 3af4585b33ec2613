import re
from collections import Counter

from pytest_cowork import Desk


async def solve(episode):
    await allocate(Desk(episode), choose=most_orders)


def most_orders(orders, supply):
    """Grows every plan that the supply allows, and takes the best."""
    plans = [([], Counter())]
    for order in orders:
        grown = [([*plan, order], used + order["units"]) for plan, used in plans]
        plans += [(plan, used) for plan, used in grown if used <= supply]
    return max((plan for plan, _ in plans), key=lambda p: (len(p), sum(o["total"] for o in p)))


async def allocate(desk, choose):
    cover, check = await desk.mails(desk.values["number"])
    note = await desk.read(await desk.download(cover, cover["attachments"][0]["filename"]))
    supply = Counter({sku: int(n) for sku, n in re.findall(r"(PRD-\d+) .* (\d+)", note)})
    sku, broken = re.search(r"(PRD-\d+)\D+(\d+)", check["body"]).groups()
    supply[sku] -= int(broken)

    found = await desk.call("insales", "woo_products_list", sku=",".join(supply))
    stock = [
        {"id": each["id"], "stock_quantity": each["stock_quantity"] + supply[each["sku"]]}
        for each in found["products"]
    ]
    await desk.call("insales", "woo_products_batch_update", update=stock)

    held = await desk.call("insales", "woo_orders_list", status=["on-hold"], perPage=100)
    waiting = []
    for order in reversed(held["orders"]):
        units = Counter({line["sku"]: line["quantity"] for line in order["line_items"]})
        if order["date_paid"] and units.keys() & supply.keys():
            waiting.append({"id": order["id"], "total": order["total"], "units": units})
    filled = choose(waiting, supply)
    released = [{"id": order["id"], "status": "processing"} for order in filled]
    await desk.call("insales", "woo_orders_batch_update", update=released)
    rows = [[o["id"], *(o["units"][sku] for sku in supply)] for o in waiting if o not in filled]
    await desk.write_workbook("Waiting.xlsx", {"Waiting": [["Order", *supply], *rows]})

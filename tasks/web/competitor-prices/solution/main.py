import re
from fractions import Fraction
from math import ceil

from pytest_cowork import Desk

COST = "SELECT UNIT_COST FROM SALES_DW.PUBLIC.PRODUCTS WHERE PRODUCT_ID = '{}'"


async def solve(episode):
    desk = Desk(episode)
    rivals = {}
    async for name, condition, stock, price in catalogue(desk):
        if (condition, stock) == desk.text(("new", "in stock"), ("новый", "в наличии")):
            rivals.setdefault(name, []).append(int(price))

    wanted = {"category": desk.values["category"], "fields": ["sku", "name", "price"]}
    ours = (await desk.call("insales", "woo_products_list", **wanted, perPage=100))["products"]
    changes, rows = [], [["SKU", "Old price", "Rival price", "New price"]]
    for product in ours:
        rival = min(rivals.get(product["name"], [product["price"]]))
        if product["price"] - rival > desk.values["gap"]:
            [row] = await desk.select(COST.format(product["sku"]))
            price = max(rival, ceil(Fraction(str(row["UNIT_COST"])) * 122 / 100))
            changes.append({"id": product["id"], "sale_price": str(price)})
            rows.append([product["sku"], product["price"], rival, price])
    await desk.call("insales", "woo_products_batch_update", update=changes)
    await desk.write_workbook("Repricing.xlsx", {"Changes": rows})


async def catalogue(desk):
    """The cells of each offer, page after page."""
    page = await desk.call("playwright_with_chunk", "browser_navigate", url=desk.values["site"])
    while True:
        for cells in zip(*[iter(re.findall(r'- cell "(.*?)"', page))] * 4, strict=True):
            yield cells
        if not (button := re.search(r"- button .*?\[ref=(\w+)\]", page)):
            return
        page = await desk.call(
            "playwright_with_chunk", "browser_click", element="next", ref=button[1]
        )

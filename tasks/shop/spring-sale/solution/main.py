import re
from fractions import Fraction
from math import ceil

from pytest_cowork import Desk

COSTS = "SELECT PRODUCT_ID, UNIT_COST FROM SALES_DW.PUBLIC.PRODUCTS WHERE PRODUCT_ID IN {}"


async def solve(episode):
    desk = Desk(episode)
    discounts, later = await first_list(desk)
    deepened, dropped, added = re.findall(r"PRD-\d+", later)
    more, off = map(int, re.findall(r"(\d+)%", later))
    return await run_sale(desk, discounts | {deepened: more, dropped: 0, added: off})


async def first_list(desk):
    """The discount for each SKU in the attachment, and the text of the later mail."""
    topic = desk.text("Second wave", "Вторая волна")
    first, later = [mail for mail in await desk.mails(topic) if topic in mail["subject"]]
    _, *rows = await desk.read_cells(await desk.download(first, "Wave.xlsx"), "Wave")
    return {sku: off for sku, _, off in rows}, later["body"]


async def run_sale(desk, discounts):
    """Sets the prices and makes the slide. A discount of 0 ends a sale."""
    title = desk.text("Sale prices in the online shop", "Цены распродаж в интернет-магазине")
    policy = (await desk.call("teamly", "get_page", title=title))["body"]
    margin, vat, paper, least = map(int, re.findall(r"(\d+)%", policy))
    rows = await desk.select(COSTS.format(tuple(discounts)))
    costs = {row["PRODUCT_ID"]: Fraction(str(row["UNIT_COST"])) for row in rows}
    found = await desk.call("insales", "woo_products_list", sku=",".join(discounts))

    changes, table, declined = [], [], []
    for product in found["products"]:
        sku, regular = product["sku"], int(product["regular_price"])
        on_top = paper if product["categories"][0]["slug"] == "paper" else margin
        floor = ceil(costs[sku] * (100 + on_top) * (100 + vat) / 10000)
        price = max(floor, regular * (100 - discounts[sku]) // 100)
        is_on_sale = (regular - price) * 100 >= regular * least
        changes.append({"id": product["id"], "sale_price": str(price) if is_on_sale else ""})
        if is_on_sale:
            table.append({"SKU": sku, "Was": regular, "Now": price})
        elif discounts[sku]:
            declined.append(sku)
    await desk.call("insales", "woo_products_batch_update", update=changes)
    slide = {"title": desk.text("Spring sale", "Весенняя распродажа"), "table": table}
    await desk.write_deck("Sale.pptx", [slide])
    return desk.lines({desk.text("Declined", "Отклонено"): declined})[0]

import re
from math import ceil

from pytest_cowork import Desk

FIELDS = r"- (?:textbox|spinbutton) .*?\[ref=(\w+)\]"
WORDS = (
    ("yes", "Yarmarka listings", "Requests", "Price still wrong"),
    ("да", "Карточки на Yarmarka", "Заявок", "Цена не исправлена"),
)


async def solve(episode):
    await audit(Desk(episode), heeds_waiting=True)


async def audit(desk, heeds_waiting):
    yes, subject, sent, wrong = desk.text(*WORDS)
    page = await browser(desk, "navigate", url=desk.values["portal"])
    limit = int(re.search(r"(\d+)%", page)[1])
    cells = re.findall(r'- cell "(.*?)"', page)
    right = await right_figures(desk)

    requests, stuck = 0, []
    for listing, listed, units, promoted, waiting in zip(*[iter(cells)] * 5, strict=True):
        (price, stock), listed = right[listing], int(listed)
        if price != listed and (promoted == yes or abs(price - listed) * 100 > limit * listed):
            price = listed
            stuck.append(listing)
        coming = [*map(int, re.findall(r"\d+", waiting))] if heeds_waiting else []
        if [price, stock] != (coming or [listed, int(units)]):
            page = await browser(desk, "navigate", url=desk.values["portal"]) if requests else page
            refs = re.findall(FIELDS, page)
            for ref, entry in zip(refs, (listing, price, stock), strict=True):
                typed = {"ref": ref, "text": str(entry), "submit": ref == refs[-1]}
                await browser(desk, "type", element="field", **typed)
            requests += 1
    await desk.send(desk.values["manager"], subject, {sent: requests, wrong: stuck})


async def right_figures(desk):
    """The price and the stock that each listing should have."""
    _, *rows = await desk.read_cells("Listings.xlsx", "Listings")
    found = await desk.call("insales", "woo_products_list", sku=",".join(row[1] for row in rows))
    products, figures = {each["sku"]: each for each in found["products"]}, {}
    for listing, sku, markup in rows:
        spare = products[sku]["stock_quantity"] - desk.values["reserve"]
        figures[listing] = ceil(products[sku]["price"] * (100 + markup) / 100), max(spare, 0)
    return figures


async def browser(desk, action, **arguments):
    return await desk.call("playwright_with_chunk", f"browser_{action}", **arguments)

import re
from fractions import Fraction
from math import ceil

from pytest_cowork import Desk

LINE = r"(PRD-\d+) +(.+?) +(G\d+) +(\d+) +(\d+) +(\d+)"


async def solve(episode):
    desk = Desk(episode)
    [mail] = await desk.mails(desk.values["number"])
    note = await desk.read(await desk.download(mail, mail["attachments"][0]["filename"]))
    lines = re.findall(LINE, note)
    _, *markups = await desk.read_cells("Markups.xlsx", "Markups")
    groups = {group: rest for group, *rest in markups}

    listed = await desk.call("woocommerce", "woo_products_categories_list", perPage=100)
    categories = {each["name"]: each for each in listed["categories"]}
    skus = ",".join(line[0] for line in lines)
    listed = await desk.call("woocommerce", "woo_products_list", sku=skus)
    ours = {product["sku"]: product for product in listed["products"]}

    create, update = [], []
    for sku, name, group, *figures in lines:
        boxes, size, box_price = map(int, figures)
        if product := ours.get(sku):
            stock = product["stock_quantity"] + boxes * size
            update.append({"id": product["id"], "stock_quantity": stock})
            continue
        category, markup = groups[group]
        price = Fraction(box_price, size) * Fraction(100 + markup, 100) * Fraction(122, 100)
        filed = [{"id": categories[category][key]} for key in ("parent", "id")]
        draft = {"sku": sku, "name": name, "status": "draft", "categories": filed}
        offer = {"regular_price": str(ceil(price / 10) * 10), "stock_quantity": boxes * size}
        create.append(draft | offer)
    await desk.call("woocommerce", "woo_products_batch_update", create=create, update=update)

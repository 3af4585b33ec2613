import re

from pytest_cowork import Desk

WORDS = (
    ("Purchase costs updated", "Stock revaluation"),
    ("Себестоимость обновлена", "Переоценка запасов"),
)
TABLE, BOOK = "SALES_DW.PUBLIC.PRODUCTS", "Cost_changes.xlsx"


async def solve(episode):
    desk = Desk(episode)
    day, offers = await read_list(desk)
    news = await read(desk, f"{desk.values['site']}/news")
    for code, price in re.findall(rf"{day}.* ([A-Z]\S+\d) \w+ (\d+)", news):
        offers[code]["price"] = int(price)
    await update_costs(desk, offers)


async def read(desk, url):
    return await desk.call("fetch", "fetch_markdown", url=url)


async def read_list(desk):
    """The day of the list that is in force, and the box that it offers of each product."""
    lists = dict(re.findall(r"(\d{4}-\d\d-\d\d)\]\((.+)\)", await read(desk, desk.values["site"])))
    day = max(each for each in lists if each <= str(desk.today))
    offers, following = {}, [lists[day]]
    while following:
        page = await read(desk, following[0])
        for code, units, price in re.findall(r"\| (\S+) \|.*\| (\d+) \| (\d+) \|", page):
            offers[code] = {"units": int(units), "price": int(price)}
        following = re.findall(r"\]\((.+)\)", page)
    return day, offers


async def update_costs(desk, offers):
    terms = await read(desk, f"{desk.values['site']}/terms")
    off = int(re.search(rf"{desk.values['tier']}: (\d+)%", terms)[1])
    query = f"SELECT * FROM {TABLE} WHERE SUPPLIER_ID = '{desk.values['supplier_id']}'"
    rows, gain = [], 0
    for product in await desk.select(query):
        if box := offers.get(product["PRODUCT_ID"]):
            cost = round(box["price"] / box["units"] * (1 - off / 100), 2)
            rows.append([product["PRODUCT_ID"], product["UNIT_COST"], cost])
            gain += (cost - product["UNIT_COST"]) * product["STOCK_QUANTITY"]
    cases = " ".join(f"WHEN '{code}' THEN {cost}" for code, _, cost in rows)
    await desk.execute(f"""
        ALTER TABLE {TABLE} UPDATE UNIT_COST = CASE PRODUCT_ID {cases} END
        WHERE PRODUCT_ID IN {tuple(row[0] for row in rows)}
    """)

    await desk.write_workbook(BOOK, {"Changes": [["Product ID", "Old cost", "New cost"], *rows]})
    subject, label = desk.text(*WORDS)
    await desk.send(desk.values["buyer"], subject, {label: f"{gain:.2f}"}, attachments=BOOK)

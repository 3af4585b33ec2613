import re
from datetime import datetime, timedelta

from pytest_cowork import Desk

CATALOGUE = """
    SELECT PRODUCT_NAME, UNIT_PRICE, UNIT_COST, STOCK_QUANTITY FROM SALES_DW.PUBLIC.PRODUCTS
"""


async def solve(episode):
    desk = Desk(episode)
    catalogue = {row["PRODUCT_NAME"]: row for row in await desk.select(CATALOGUE)}
    listing = await desk.call("fetch", "fetch_markdown", url=desk.values["site"])
    more = re.search(r"http\S+page=\d", listing)[0]
    listing += await desk.call("fetch", "fetch_markdown", url=more)

    bids = []
    for url, number in re.findall(r"\((http\S+/(ZT-\d+))\)", listing):
        page = await desk.call("fetch", "fetch_markdown", url=url)
        rows = re.findall(r"\| (.+?) +\| (\d+) +\|", page)
        items = [(catalogue.get(name), int(units)) for name, units in rows]
        stocked = all(item and item["STOCK_QUANTITY"] >= units for item, units in items)
        if not stocked or desk.text(": accepting bids", ": приём заявок") not in page:
            continue
        price = round(sum(item["UNIT_PRICE"] * units for item, units in items), 2)
        cost = sum(item["UNIT_COST"] * units for item, units in items)
        if price <= float(re.search(r"(?:RUB|руб\.): ([\d.]+)", page)[1]):
            moment, zone = re.search(r"(\S+ \S+) \(UTC\+(\d)\)", page).groups()
            closes = datetime.fromisoformat(f"{moment}+0{zone}:00")
            bids.append((closes, [number, price, round(price - cost, 2)]))

    table = [["Tender", "Price", "Margin"]]
    for closes, row in sorted(bids):
        title, start = f"{desk.text('Tender', 'Тендер')} {row[0]}", closes - timedelta(minutes=30)
        await desk.book(title, start, closes, attendees=desk.values["specialist"])
        table.append(row)
    await desk.write_workbook("Tenders.xlsx", {"Bids": table})

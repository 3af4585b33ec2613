import re
from math import ceil

from pytest_cowork import Desk

NEWS = (("is discontinued", r"packs of (\d+)"), ("снят с производства", r"упаковках по (\d+)"))
WORDS = (("Purchase order", "Total"), ("Заказ на поставку", "Итого"))
LOW = """
    SELECT p.*, s.CONTACT_EMAIL FROM SALES_DW.PUBLIC.PRODUCTS p
    JOIN SALES_DW.PUBLIC.SUPPLIERS s ON s.SUPPLIER_ID = p.SUPPLIER_ID
    WHERE p.CATEGORY = '{category}' AND p.STOCK_QUANTITY < p.REORDER_LEVEL ORDER BY p.PRODUCT_ID
"""


async def solve(episode):
    desk = Desk(episode)
    subject, label = desk.text(*WORDS)
    low = await desk.select(LOW.format(**desk.values))
    listed = await desk.read_table("Packs.xlsx", "Packs")
    articles = {row["Product ID"]: row["Article"] for row in listed}
    sizes = {row["Article"]: row["Units per pack"] for row in listed}

    for supplier, address in sorted({(row["SUPPLIER_ID"], row["CONTACT_EMAIL"]) for row in low}):
        await apply_news(desk, address, sizes)
        lines, total = [["Article", "Product ID", "Packs", "Units"]], 0
        for row in low:
            article = articles[row["PRODUCT_ID"]]
            if row["SUPPLIER_ID"] == supplier and article in sizes:
                packs = ceil((2 * row["REORDER_LEVEL"] - row["STOCK_QUANTITY"]) / sizes[article])
                lines.append([article, row["PRODUCT_ID"], packs, packs * sizes[article]])
                total += packs * sizes[article] * row["UNIT_COST"]
        path = f"order_{supplier}.csv"
        await desk.write(path, lines)
        await desk.send(address, subject, {label: f"{total:.2f}"}, attachments=path)


async def apply_news(desk, address, sizes):
    """Brings the articles' pack sizes into line with what this supplier has mailed."""
    withdrawal, repacking = desk.text(*NEWS)
    for mail in await desk.mails(address):
        for article in re.findall(r"\bA-\d+", mail["body"]):
            if withdrawal in mail["body"]:
                del sizes[article]
            elif size := re.search(repacking, mail["body"]):
                sizes[article] = int(size[1])

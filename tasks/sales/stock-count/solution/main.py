import re
from collections import Counter

from pytest_cowork import Desk

WORDS = (("Written off", "Needs consent"), ("Списано", "Нужно согласие"))
BOOKS = """
    SELECT PRODUCT_ID, STOCK_QUANTITY, UNIT_COST FROM SALES_DW.PUBLIC.PRODUCTS
    WHERE PRODUCT_ID IN {} ORDER BY 1
"""
BOOK = "UPDATE SALES_DW.PUBLIC.PRODUCTS SET STOCK_QUANTITY = {} WHERE PRODUCT_ID = '{}'"


async def solve(episode):
    desk = Desk(episode)
    rules = await desk.read("Count_rules.docx")
    return await close_count(desk, limit=int(re.search(r"\d{5}", rules)[0]))


async def close_count(desk, limit):
    """Books every difference but the shortages that are worth more than the limit."""
    counts = await read_sheets(desk)
    for mail in await desk.mails(desk.text("Stock count recounts", "Инвентаризация пересчёта")):
        counts |= {key: int(n) for key, n in re.findall(r"(PRD-\d+): (\d+)", mail["body"])}

    rows, left = [], []
    for product, books, cost in map(dict.values, await desk.select(BOOKS.format(tuple(counts)))):
        value = round((counts[product] - books) * cost)
        if -value > limit:
            left.append(product)
        elif value:
            await desk.execute(BOOK.format(counts[product], product))
            rows.append([product, books, counts[product], value])

    written_off, consent = desk.text(*WORDS)
    lost = sum(-row[3] for row in rows if row[3] < 0)
    table = [["Product ID", "Books", "Counted", "Value"], *rows]
    await desk.write_document("Count_report.docx", [table, f"{written_off}: {lost}"])
    return f"{consent}: {', '.join(left)}"


async def read_sheets(desk):
    counts, unfinished = Counter(), set()
    for hall in ("Hall A", "Hall B"):
        for place, code, counted, remark in await desk.read_cells("Count.xlsx", hall):
            if not re.fullmatch(r"[AB]-\d+", str(place)):
                continue
            product = "PRD-" + re.search(r"\d+", str(code))[0]
            if counted is None:
                unfinished.add(product)
            elif not remark:
                first, *rest = map(int, re.findall(r"\d+", str(counted).replace(" ", "")))
                counts[product] += first * rest[0] + rest[1] if rest else first
    return {product: units for product, units in counts.items() if product not in unfinished}

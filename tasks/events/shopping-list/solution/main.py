import re
from collections import Counter
from math import ceil

from pytest_cowork import Desk

OFFER = r"(A-\d+)[\s|]+(\D+?)[\s|]+([\d.]+) (?:kg|l|кг|л)[\s|]+(\d+)"
WORDS = (("Grocery order", "Total"), ("Заказ продуктов", "Итого"))


async def solve(episode):
    desk, short = Desk(episode), Counter()
    for dish, servings in re.findall(r"- ([^,:]+)\D+(\d+)", desk.values["menu"]):
        scaled = {"query": dish, "servings": int(servings)}
        recipe = await desk.call("howtocook", "mcp_howtocook_getRecipeById", **scaled)
        short.update({part["name"]: part["quantity"] or 0 for part in recipe["ingredients"]})

    found = await desk.call("google_sheet", "search_spreadsheets", query="Kitchen")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Pantry"}
    _, *pantry = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    for name, grams, use_by in pantry:
        if use_by >= str(desk.values["day"]):
            short[name] -= grams

    prices, rows = await desk.read("Prices.pdf"), []
    for article, name, size, price in re.findall(OFFER, prices):
        if short[name] > 0:
            packs = ceil(short[name] / round(float(size) * 1000))
            rows.append({"Article": article, "Packs": packs, "Cost": packs * int(price)})
    await desk.write_workbook("Groceries.xlsx", {"Order": rows})
    subject, label = desk.text(*WORDS)
    body = {label: sum(row["Cost"] for row in rows)}
    await desk.send(re.search(r"\S+@\S+", prices)[0], subject, body, attachments="Groceries.xlsx")

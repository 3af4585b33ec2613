import re

WORDS = {
    "en": ("Purchase costs updated", "Stock revaluation"),
    "ru": ("Себестоимость обновлена", "Переоценка запасов"),
}
TABLE, BOOK = "SALES_DW.PUBLIC.PRODUCTS", "Cost_changes.xlsx"


async def solve(episode):
    call, site = episode.call, episode.values["site"]

    async def read(url):
        return (await call("fetch", "fetch_markdown", url=url)).text

    lists = dict(re.findall(r"(\d{4}-\d\d-\d\d)\]\((.+)\)", await read(site)))
    day = max(each for each in lists if each <= str(episode.now.date()))
    offers, following = {}, [lists[day]]
    while following:
        page = await read(following[0])
        for code, units, price in re.findall(r"\| (\S+) \|.*\| (\d+) \| (\d+) \|", page):
            offers[code] = [int(units), int(price)]
        following = re.findall(r"\]\((.+)\)", page)
    for code, price in re.findall(rf"{day}.* ([A-Z]\S+\d) \w+ (\d+)", await read(f"{site}/news")):
        offers[code][1] = int(price)
    off = int(re.search(rf"{episode.values['tier']}: (\d+)%", await read(f"{site}/terms"))[1])

    query = f"SELECT * FROM {TABLE} WHERE SUPPLIER_ID = '{episode.values['supplier_id']}'"
    rows, gain = [], 0
    for product in (await call("clickhouse", "read_query", query=query)).json()["rows"]:
        if offer := offers.get(product["PRODUCT_ID"]):
            cost = round(offer[1] / offer[0] * (1 - off / 100), 2)
            rows.append([product["PRODUCT_ID"], product["UNIT_COST"], cost])
            gain += (cost - product["UNIT_COST"]) * product["STOCK_QUANTITY"]
    cases = " ".join(f"WHEN '{code}' THEN {cost}" for code, _, cost in rows)
    update = f"""ALTER TABLE {TABLE} UPDATE UNIT_COST = CASE PRODUCT_ID {cases} END
                 WHERE PRODUCT_ID IN {tuple(row[0] for row in rows)}"""
    await call("clickhouse", "write_query", query=update)

    await call("excel", "create_workbook", filepath=BOOK)
    data = [["Product ID", "Old cost", "New cost"], *rows]
    await call("excel", "write_data_to_excel", filepath=BOOK, sheet_name="Changes", data=data)
    subject, label = WORDS[episode.lang]
    mail = {"subject": subject, "body": f"{label}: {gain:.2f}", "attachments": [BOOK]}
    await call("emails", "send_email", to=episode.values["buyer"], **mail)

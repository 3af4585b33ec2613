import re
from functools import partial

from pytest_cowork import Desk

HEADER = ["Supplier ID", "Published", "Current ratio", "EBITDA margin", "Repayable"]
ACTIVE = {"property": "Status", "select": {"equals": "active"}}


async def solve(episode):
    desk = Desk(episode)
    notion, rows = partial(desk.call, "notion"), []
    title = desk.text("Supplier contracts", "Договоры с поставщиками")
    [register] = (await notion("API-post-search", query=title))["results"]
    contracts = await notion("API-post-database-query", database_id=register["id"], filter=ACTIVE)
    advances = await desk.read_table("Advances.xlsx", "Advances")

    for ticker in desk.values["tickers"]:
        market = partial(desk.call, "moex-finance", ticker=ticker)
        profile = (await market("get_stock_info"))["longBusinessSummary"]
        [contract] = [row for row in contracts["results"] if field(row, "Supplier") in profile]
        [block] = (await notion("API-get-block-children", block_id=contract["id"]))["results"]
        clause = block["paragraph"]["rich_text"][0]["text"]["content"]
        least_ratio, least_margin, share = map(float, re.findall(r"\d[\d.]*", clause))

        ratio, margin = await ratios(market)
        kept = ratio >= least_ratio and margin >= least_margin
        verdict = {"Covenants": {"select": {"name": "kept" if kept else "breached"}}}
        await notion("API-patch-page", page_id=contract["id"], properties=verdict)

        news = (await market("get_moex_finance_news"))["news"]
        results = next(story for story in news if desk.text("earns", "квартал") in story["title"])
        supplier = field(contract, "Supplier ID")
        owed = sum(a["Amount"] - a["Goods received"] for a in advances if supplier in a.values())
        figures = [round(ratio, 2), round(margin, 1), 0 if kept else round(owed * share / 100)]
        rows.append([supplier, results["pubDate"][:10], *figures])

    total = f"{desk.text('Repayable in all', 'Всего к возврату')}: {sum(row[-1] for row in rows)}"
    await desk.write_document("Covenants.docx", [[HEADER, *rows], total])


def field(row, name):
    return row["properties"][name]["rich_text"][0]["text"]["content"]


async def ratios(market):
    sheets = await market("get_financial_statement", financial_type="quarterly_balance_sheet")
    incomes = await market("get_financial_statement", financial_type="quarterly_income_stmt")
    latest, year = sheets["statements"][0], incomes["statements"][:4]
    margin = 100 * sum(q["EBITDA"] for q in year) / sum(q["Total Revenue"] for q in year)
    return latest["Current Assets"] / latest["Current Liabilities"], margin

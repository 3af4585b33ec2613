from collections import defaultdict
from datetime import date, timedelta
from functools import partial

from pytest_cowork import Desk

WORDS = (
    ("Puts expire tomorrow", "Tickers", "Total cost", "Not hedged"),
    ("Завтра истекают путы", "Тикеры", "Общая стоимость", "Без защиты"),
)


async def solve(episode):
    desk = Desk(episode)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Treasury holdings")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Holdings"}
    _, *holdings = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]

    rows, by_expiry, left = [], defaultdict(list), []
    for ticker, shares, until, floor in holdings:
        market = partial(desk.call, "yahoo-finance", ticker=ticker)
        dates = (await market("get_option_expiration_dates"))["expiration_dates"]
        expiry = min((day for day in dates if day >= until), default=None)
        if not expiry:
            left.append(ticker)
            continue
        chain = await market("get_option_chain", expiration_date=expiry, option_type="puts")
        liquid = [put for put in chain["puts"] if put["openInterest"] >= desk.values["interest"]]
        best = min((put for put in liquid if put["strike"] >= floor), key=lambda put: put["ask"])
        count = (shares + 99) // 100
        rows.append([ticker, best["contractSymbol"], count, round(best["ask"] * 100 * count, 2)])
        by_expiry[expiry].append(ticker)

    header = ["Ticker", "Contract", "Contracts", "Cost"]
    await desk.write_workbook("Hedges.xlsx", {"Puts": [header, *rows]})
    title, label, total, refused = desk.text(*WORDS)
    for expiry, tickers in by_expiry.items():
        eve, [line] = date.fromisoformat(expiry) - timedelta(days=1), desk.lines({label: tickers})
        await desk.book(title, f"{eve}T09:00:00", f"{eve}T09:15:00", description=line)
    return "\n".join(desk.lines({total: f"{sum(row[3] for row in rows):.2f}", refused: left}))

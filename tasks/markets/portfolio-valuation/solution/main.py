import re
from functools import partial

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    [letter] = await desk.mails(desk.text("Valuation of shares", "Оценка акций"))
    day = re.search(r"\d{4}-\d\d-\d\d", letter["body"])[0]
    auditor = re.search(r"\S+@\S+\.example", letter["body"])[0]
    trades = [t for t in await desk.read_table("Trades.xlsx", "Trades") if t["Settled"][:10] <= day]

    rows, sign = [], {"buy": 1, "sell": -1}
    for ticker in sorted({trade["Ticker"] for trade in trades}):
        if shares := sum(sign[t["Side"]] * t["Shares"] for t in trades if t["Ticker"] == ticker):
            wanted = {"ticker": ticker, "period": "1d", "end_date": day, "auto_adjust": False}
            history = await desk.call("moex-finance", "get_historical_stock_prices", **wanted)
            price = history["prices"][0]["Close"]
            rows.append([ticker, shares, price, round(shares * price, 2)])
    total = sum(row[3] for row in rows)
    table = [["Ticker", "Shares", "Price", "Value", "Weight"]]
    table += [[*row, round(100 * row[3] / total, 1)] for row in sorted(rows, key=lambda r: -r[3])]

    sheets = partial(desk.call, "google_sheet")
    made = await sheets("create_spreadsheet", title="Portfolio valuation", folder_id="operations")
    key = made["spreadsheetId"]
    await sheets("rename_sheet", spreadsheet=key, sheet="Sheet1", new_name="Holdings")
    await sheets("update_cells", spreadsheet_id=key, sheet="Holdings", range="A1", data=table)
    reader = {"email_address": auditor, "role": "commenter"}
    await sheets("share_spreadsheet", spreadsheet_id=key, recipients=[reader])

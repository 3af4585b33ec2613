from collections import Counter
from math import prod

from pytest_cowork import Desk

WORDS = (("Dividend claim", "Total shortfall"), ("Претензия по дивидендам", "Всего недоплачено"))
HEADER = ["Ticker", "Ex-date", "Due", "Received", "Shortfall"]


async def solve(episode):
    desk = Desk(episode)
    custodian, received = desk.values["custodian"], Counter()
    [letter] = await desk.mails(custodian)
    for line in await desk.read_table(await desk.download(letter, "payments_2025.csv")):
        received[line["Ticker"], line["Ex-date"]] += float(line["Amount"])

    trades, rows = await desk.read_table("Trades.xlsx", "Trades"), []
    for ticker in sorted({trade["Ticker"] for trade in trades}):
        actions = (await desk.call("moex-finance", "get_stock_actions", ticker=ticker))["actions"]
        for day, gross in dividends(actions, [t for t in trades if t["Ticker"] == ticker]):
            due, got = round(gross * 0.87, 2), round(received[ticker, day], 2)
            rows.append([ticker, day, due, got, round(due - got, 2)])

    await desk.write_workbook("Dividends.xlsx", {"Dividends": [HEADER, *rows]})
    subject, label = desk.text(*WORDS)
    body = {label: f"{sum(row[4] for row in rows):.2f}"}
    await desk.send(custodian, subject, body, attachments="Dividends.xlsx")


def dividends(actions, trades):
    """The ex-date of each dividend of 2025, and what it comes to on our shares before tax."""
    # On one day, a dividend or a split comes before the trades.
    held = 0
    for event in sorted([*actions, *trades], key=lambda each: each["Date"][:10]):
        if "Side" in event:
            held += event["Shares"] if event["Side"] == "buy" else -event["Shares"]
            continue
        day = event["Date"]
        held *= event["Stock Splits"] or 1
        if event["Dividends"] and day.startswith("2025"):
            # The exchange divides past dividends by every later split.
            later = prod(each["Stock Splits"] or 1 for each in actions if each["Date"] > day)
            yield day, held * (event["Dividends"] * later)

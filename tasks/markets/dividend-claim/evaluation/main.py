from decimal import Decimal
from math import prod

from pytest_cowork import Mail, Sheet

DIVIDENDS = """
    SELECT symbol, date, dividends FROM moex.stock_prices
    WHERE symbol = ANY (%s) AND dividends > 0 AND date BETWEEN '2025-01-01' AND '2025-12-31'
    ORDER BY 1, 2
"""
SPLITS = "SELECT symbol, date, stock_splits FROM moex.stock_prices WHERE stock_splits > 0"
AFTER_TAX = Decimal("0.87")


def expect(scene):
    trades, splits, rows = scene.values["trades"], scene.query(SPLITS), []

    def in_todays_shares(day, ticker, side, shares):
        ratios = (s["stock_splits"] for s in splits if s["symbol"] == ticker and s["date"] > day)
        return prod(ratios) * (shares if side == "buy" else -shares)

    for dividend in scene.query(DIVIDENDS, [[trade[1] for trade in trades]]):
        ticker, day, amount = dividend.values()
        held = sum(in_todays_shares(*t) for t in trades if t[1] == ticker and t[0] < day)
        due = round(held * amount * AFTER_TAX, 2)
        received = sum(p[3] for p in scene.values["payments"] if p[1:3] == [ticker, day])
        amounts = {"Due": due, "Received": received, "Shortfall": due - received}
        rows.append({"Ticker": ticker, "Ex-date": day} | amounts)
    owed = sum(row["Shortfall"] for row in rows)
    return [
        Sheet("Dividends.xlsx", "Dividends", rows, key=["Ticker", "Ex-date"]),
        Mail(
            to=scene.values["custodian"],
            subject=scene.text("Dividend claim", "Претензия по дивидендам"),
            states={scene.text("Total shortfall", "Всего недоплачено"): owed},
            attachments=["Dividends.xlsx"],
        ),
    ]

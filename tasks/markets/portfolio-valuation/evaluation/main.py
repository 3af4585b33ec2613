from collections import Counter

from pytest_cowork import OnlineSheet, Rounded

CLOSE = "SELECT close FROM moex.stock_prices WHERE symbol = %s AND date <= %s ORDER BY date DESC"


def expect(scene):
    day, held, rows = scene.values["day"], Counter(), []
    for _, settled, ticker, side, shares in scene.values["trades"]:
        if settled <= day:
            held[ticker] += shares if side == "buy" else -shares
    for ticker, shares in (+held).items():
        price = scene.query(CLOSE, [ticker, day])[0]["close"]
        value = Rounded(shares * price, 2)
        rows.append({"Ticker": ticker, "Shares": shares, "Price": float(price), "Value": value})
    rows.sort(key=lambda row: -row["Value"].value)
    total = sum(row["Value"].value for row in rows)
    return [
        OnlineSheet(
            "Portfolio valuation",
            "Holdings",
            [row | {"Weight": Rounded(100 * row["Value"].value / total, 1)} for row in rows],
            key="Ticker",
            order_by="Value",
            folder="Operations",
            shared={scene.values["auditor"]: "commenter"},
        )
    ]

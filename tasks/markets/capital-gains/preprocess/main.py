from datetime import timedelta

from .texts import CORRECTION

BROKER = "backoffice@kolvan-broker.example"
# Each session's price as it was quoted, and how many shares one of 2024 had become by then.
SESSIONS = """
    SELECT date, greatest(1, max(stock_splits) OVER past)::int AS ratio,
           close * greatest(1, max(stock_splits) OVER () - max(stock_splits) OVER past) AS price
    FROM moex.stock_prices WHERE symbol = %s WINDOW past AS (ORDER BY date) ORDER BY date
"""
# A company's trades: the month, the side, and the least and most packets. Both splits fall between
# February and November 2025.
HISTORY = (
    ("2024-03", "buy", 10, 12),
    ("2024-08", "buy", 8, 10),
    ("2024-11", "sell", 1, 2),  # belongs to the year before
    ("2025-02", "sell", 3, 4),  # reported already
    ("2025-11", "buy", 12, 14),
    ("2025-12", "sell", 9, 11),  # takes the first purchase's rest, and some of the second
    ("2025-12", "sell", 10, 12),  # reaches the third
    ("2026-02", "sell", 1, 1),  # belongs to the year after
)


def prepare(scene):
    random, trades, reported, second_purchases = scene.random, [], [], []
    numbers = iter(random.sample(range(1000, 10_000), 3 * len(HISTORY)))
    for ticker in ("AURT.ME", "OBLK.ME", random.choice(["AGRH.ME", "LUKS.ME", "PLTN.ME"])):
        sessions, own = scene.query(SESSIONS, [ticker]), []
        for month, side, least, most in HISTORY:
            day = random.choice([each for each in sessions if f"{each['date']:%Y-%m}" == month])
            sessions.remove(day)
            shares = 20 * random.randint(least, most) * day["ratio"]
            trade = {"Trade": f"T-{next(numbers)}", "Date": day["date"], "Ticker": ticker}
            trade |= {"Side": side, "Shares": shares, "Price": day["price"]}
            own.append(trade | {"Fee": shares * round(day["price"] / 2000, 2)})
        trades += own
        second_purchases.append(own[1])
        reported.append(_entry(own[0], own[3]))
    trades.sort(key=lambda trade: trade["Date"])

    wrong = random.choice(second_purchases)
    mistyped = wrong | {"Price": wrong["Price"] + 10 * random.randint(2, 9)}
    listed = [mistyped if trade is wrong else trade for trade in trades]
    scene.write("Trades.xlsx", scene.workbook({"Trades": listed}))
    scene.write("Gains.xlsx", scene.workbook({"2025": reported}))
    subject, body = scene.text(*CORRECTION)
    body = body.format(id=wrong["Trade"], price=wrong["Price"])
    scene.add_mail(BROKER, subject, body, date=scene.now - timedelta(days=18, hours=20))
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))["email"]
    scene.values.update(broker=BROKER, accountant=accountant, trades=trades, reported=reported)


def _entry(purchase, sale):
    """The register's row for a sale out of one purchase."""
    proceeds = sale["Shares"] * sale["Price"] - sale["Fee"]
    cost = sale["Shares"] * (purchase["Price"] + purchase["Fee"] / purchase["Shares"])
    amounts = {"Proceeds": proceeds, "Cost": cost, "Gain": proceeds - cost}
    return {"Trade": sale["Trade"], "Ticker": sale["Ticker"]} | amounts

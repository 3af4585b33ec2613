from datetime import date, timedelta

# These months end on a weekend.
MONTH_ENDS = (date(2025, 5, 31), date(2025, 8, 31), date(2025, 11, 30))
SESSIONS = "SELECT date FROM moex.stock_prices WHERE symbol = 'LMX.ME' ORDER BY 1"
# Companies that never split, and whose adjusted price on the day is not the quoted one.
COMPANIES = """
    SELECT symbol, close FROM moex.stock_prices WHERE date = %s AND adj_close <> close
      AND symbol NOT IN (SELECT symbol FROM moex.stock_prices WHERE stock_splits > 0) ORDER BY 1
"""
LETTER = (
    "Dear Vera,\n\nFor our sample we need the valuation of your shares as at {day}. Please share "
    "it with my colleague {address}, who will test it. I need no access myself.\n\nProvera Audit",
    "Вера, добрый день!\n\nДля выборочной проверки нам нужна оценка ваших акций на {day}. Откройте "
    "к ней доступ, пожалуйста, моему коллеге {address} — проверять будет он. Мне самой доступ не "
    "нужен.\n\n«Провера Аудит»",
)


def prepare(scene):
    random = scene.random
    day, sessions = random.choice(MONTH_ENDS), [row["date"] for row in scene.query(SESSIONS)]
    last = max(at for at, session in enumerate(sessions) if session <= day)
    # Each company's second trade: its session, its side, and the quarters of the stake traded.
    cases = [
        (last - random.randint(10, 40), "sell", 4),  # sold out
        (last - 1, "sell", 1),  # settled in the last session
        (last, "buy", 2),  # made in the last session, and settled after it
        (last - random.randint(5, 60), "buy", 1),
        (last + random.randint(5, 40), "sell", 4),  # sold out only later
    ]
    companies = random.sample(scene.query(COMPANIES, [sessions[last]]), len(cases))
    trades = []
    for company, (second, side, quarters) in zip(companies, cases, strict=True):
        quarter = 10 * round(random.randint(100_000, 400_000) / company["close"])
        opening = (random.randint(20, last - 70), "buy", 4 * quarter)
        for at, way, shares in (opening, (second, side, quarters * quarter)):
            trades.append([sessions[at], sessions[at + 1], company["symbol"], way, shares])
    header = ["Traded", "Settled", "Ticker", "Side", "Shares"]
    scene.write("Trades.xlsx", scene.workbook({"Trades": [header, *sorted(trades)]}))

    auditor = f"{random.choice(['p.gromov', 'i.belkin', 'a.rudnev'])}@provera.example"
    scene.add_mail(
        "e.sorokina@provera.example",
        scene.text("Valuation of shares", "Оценка акций"),
        scene.text(*LETTER).format(day=day, address=auditor),
        date=scene.now - timedelta(days=3, hours=20),
    )
    scene.values.update(day=day, trades=trades, auditor=auditor)

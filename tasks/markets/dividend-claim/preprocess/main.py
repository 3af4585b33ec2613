from datetime import date, timedelta
from decimal import Decimal

from .texts import LETTER

CUSTODIAN = "payments@depozitaria.example"
PAYERS = """
    SELECT symbol, max(stock_splits) AS ratio, max(date) FILTER (WHERE stock_splits > 0) AS split,
           array_agg(date ORDER BY date) FILTER (WHERE dividends > 0) AS days,
           array_agg(dividends ORDER BY date) FILTER (WHERE dividends > 0) AS amounts
    FROM moex.stock_prices WHERE date_part('year', date) = 2025
    GROUP BY 1 HAVING max(dividends) > 0 ORDER BY 1
"""
SESSIONS = "SELECT date FROM moex.stock_prices WHERE symbol = %s AND date < '2026-01-01' ORDER BY 1"


def prepare(scene):
    random, payers = scene.random, scene.query(PAYERS)
    held = [payer for payer in payers if payer["split"]]
    held += random.sample([payer for payer in payers if not payer["split"]], 4)
    trades, payments = [], []
    for payer in held:
        days = [row["date"] for row in scene.query(SESSIONS, [payer["symbol"]])]
        own = _trades(random, payer, days)
        trades += [[day, payer["symbol"], "buy" if n > 0 else "sell", abs(n)] for day, n in own]
        for day, amount in zip(payer["days"], payer["amounts"], strict=True):
            # The custodian never heard of the splits: it pays on the number of shares traded.
            declared = amount * (payer["ratio"] if day < (payer["split"] or date.min) else 1)
            net = sum(n for traded, n in own if traded < day) * declared * Decimal("0.87")
            payments.append([day + timedelta(weeks=2), payer["symbol"], day, round(net, 2)])

    lost, taxed_twice, in_two = random.sample(payments[-4:], 3)
    payments.remove(lost)
    taxed_twice[3] = round(taxed_twice[3] * Decimal("0.87"), 2)
    part = round(in_two[3] * Decimal("0.4"), 2)
    in_two[3] -= part
    payments.append([in_two[0] + timedelta(weeks=1), *in_two[1:3], part])

    sheet = [["Date", "Ticker", "Side", "Shares"], *sorted(trades)]
    scene.write("Trades.xlsx", scene.workbook({"Trades": sheet}))
    statement = scene.csv([["Paid", "Ticker", "Ex-date", "Amount"], *sorted(payments)])
    scene.add_mail(
        f"{scene.text('Depozitaria', 'Депозитария')} <{CUSTODIAN}>",
        scene.text("Statement of dividends for 2025", "Выписка по дивидендам за 2025 год"),
        scene.text(*LETTER),
        date=scene.now - timedelta(days=5),
        attachments={"payments_2025.csv": statement},
    )
    scene.values.update(custodian=CUSTODIAN, trades=trades, payments=payments)


def _trades(random, payer, days):
    """A stake from 2024, then trades on the eve of an ex-dividend date and on the date itself."""
    ex_day = random.choice(payer["days"])
    eve, opened = days[days.index(ex_day) - 1], random.choice(days[:200])
    sign = random.choice([-100, 100])
    later = [(eve, sign * random.randint(1, 9)), (ex_day, -sign * random.randint(10, 19))]
    return [(opened, 100 * random.randint(30, 90)), *later]

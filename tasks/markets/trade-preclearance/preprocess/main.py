from datetime import date, timedelta

from .sources import announce, publish_rules
from .texts import ANNOUNCED, MOVED

YET_TO_REPORT = """
    SELECT symbol, close FROM moex.stock_prices WHERE date = '2026-03-06' AND symbol IN (
        SELECT symbol FROM moex.financial_statements GROUP BY 1
        HAVING max(period_end) < '2025-12-31') ORDER BY 1
"""
FIELDS = ("ID", "Employee ID", "Ticker", "Side", "Shares", "Trade date", "Decision", "Reason")


def prepare(scene):
    random = scene.random
    before, small = random.choice([7, 14]), 10_000 * random.randint(10, 20)
    rules = {"before": before, "after": 2, "small": small, "grade": 7}
    closes = dict(map(dict.values, random.sample(scene.query(YET_TO_REPORT), 4)))
    first, second, moved, listed = closes
    results = {ticker: date(2026, 4, random.choice([7, 14, 21])) for ticker in closes}
    for ticker, day in results.items():
        announce(scene, ticker, day - timedelta(weeks=3 * (ticker == moved)), ANNOUNCED, 21)
    announce(scene, moved, results[moved], MOVED, 5)
    until = results[listed] - timedelta(days=before + 5)
    publish_rules(scene, rules, listed, until)

    # The company, days from its results, side, shares beyond a small sale, grade, and any decision.
    cases = [
        (first, -before, "buy", -5, 4),  # the blackout's first day: small, but no sale
        (first, -before - 1, "buy", 20, 6),
        (second, 2, "sell", 1, 3),  # its last day, and a share too many
        (second, 3, "sell", 30, 5),
        (second, -1, "sell", 0, 4),  # a small sale
        (moved, -21, "buy", 12, 5),  # on the day that was first announced
        (moved, -4, "buy", 25, 3),
        (listed, -before - 5, "sell", -8, 4),  # the restriction's last day
        (listed, -before - 4, "buy", 9, 7),
        (first, -5, "buy", 40, 7),  # senior, but refused before it comes to that
        (first, 1, "sell", -3, 7),  # senior, with a small sale
        (second, -6, "sell", 60, 5, "approved", "waiver"),
        (listed, -before - 6, "buy", 15, 3, "refused", "restricted"),
    ]
    staff, rows = [person for person in scene.staff() if person["grade"] > 2], []
    for number, case in zip(random.sample(range(100, 1000), len(cases)), cases, strict=True):
        ticker, offset, side, beyond, grade, *decided = case
        person = random.choice([person for person in staff if person["grade"] == grade])
        shares, day = small // closes[ticker] + beyond, results[ticker] + timedelta(days=offset)
        request = [f"REQ-{number}", person["id"], ticker, side, int(shares), day]
        rows.append(dict(zip(FIELDS, request + (decided or [None, None]), strict=True)))
    rows.sort(key=lambda row: row["ID"])

    scene.add_spreadsheet("Dealing requests", {"Requests": rows})
    [counsel] = scene.staff(role=("General Counsel", "Директор по правовым вопросам"))
    scene.values.update(counsel=counsel["email"], requests=rows, rules=rules, results=results)
    scene.values["restricted"] = {listed: until}

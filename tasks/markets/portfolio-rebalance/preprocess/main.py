from datetime import timedelta
from math import ceil

from . import texts

COMPANIES = """
    SELECT symbol, close, (data -> 'netIncomeToCommon')::numeric < 0 AS losing
    FROM moex.stock_info JOIN moex.stock_prices USING (symbol)
    WHERE date = '2026-03-06' AND data ? 'sector' AND close > 10 ORDER BY 1
"""


def prepare(scene):
    random, companies, rows = scene.random, scene.query(COMPANIES), []
    band, reserve = random.randint(4, 6), 100_000 * random.randint(15, 25)
    sound = random.sample([company for company in companies if not company["losing"]], 7)
    losing = random.sample([company for company in companies if company["losing"]], 2)

    def hold(company, least, most):
        """Adds a holding that is short of its target by some percent. Returns its order's value."""
        lot = 10 ** (4 - len(str(int(company["close"]))))
        target, step = 100_000 * random.randint(40, 50), lot * company["close"]
        lots = target * (1000 - random.randint(10 * least, 10 * most)) // 1000 // step
        rows.append([company["symbol"], int(lots) * lot, lot, target])
        return abs(target - lots * step) // step * step

    proceeds = hold(sound[0], -14, -10) + hold(losing[0], -14, -10)
    hold(sound[1], band - 1, band - 1)  # within the band, though not within that of other versions
    hold(losing[1], 12, 20)  # may not be bought
    # The money suits three purchases that are neither the largest nor the three smallest.
    *costs, _ = sorted(hold(company, 14, 32) for company in sound[2:])
    del costs[random.randrange(3)]
    cash = 100 * ceil((sum(costs) + reserve - proceeds) / 100)

    holdings = [["Ticker", "Shares", "Lot", "Target"], *sorted(rows)]
    scene.write(
        "Portfolio.xlsx", scene.workbook({"Holdings": holdings, "Cash": [["Cash"], [cash]]})
    )
    _publish(scene, "superseded", 40, texts.NO_BAN, band=2, reserve=reserve - 700_000)
    _publish(scene, "policy", 40, texts.BAN, band=band, reserve=reserve)
    _publish(scene, "draft", 14, texts.NO_BAN, band=1, reserve=reserve - 400_000)
    [chief] = scene.staff(role=("Chief Financial Officer", "Финансовый директор"))
    scene.values.update(chief=chief["email"], holdings=rows, cash=cash, band=band, reserve=reserve)


def _publish(scene, label, age, losses, **figures):
    suffix, status = scene.text(*texts.VERSIONS[label])
    body = scene.text(*texts.POLICY).format(status=status, losses=scene.text(*losses), **figures)
    title, edited = scene.text(*texts.TITLE) + suffix, scene.now - timedelta(days=age)
    scene.add_article("FIN", title, body, labels=[label], date=edited)

from itertools import combinations, pairwise
from statistics import variance

from pytest_cowork import Mail, Rounded, Slides

INDEX = """
    SELECT date, close FROM moex.stock_prices
    WHERE symbol = 'LMX.ME' AND date BETWEEN %(first)s AND %(last)s ORDER BY 1
"""


def expect(scene):
    text, first = scene.text, scene.values["first"]
    index = {row["date"]: row["close"] for row in scene.query(INDEX, scene.values)}
    fund = {row["Date"]: row["Unit value"] for row in scene.values["units"] if row["Date"] in index}
    series = {"Fund": fund, "Index": index}
    table = [{"Series": name} | _measures(prices) for name, prices in series.items()]
    chart = [
        {"Month": month} | {name: Rounded(100 * p[day] / p[first], 2) for name, p in series.items()}
        for month, day in {f"{day:%Y-%m}": day for day in index}.items()
    ]
    titles = text(["Return and risk", "Growth of 100"], ["Доходность и риск", "Динамика"])
    safer = min(table, key=lambda row: row["Largest fall"].value)
    return [
        Slides("Fund.pptx", titles=titles),
        Slides("Fund.pptx", slide=titles[0], table=table, key="Series"),
        Slides("Fund.pptx", slide=titles[1], chart=chart, key="Month", order_by="Month"),
        Mail(
            to=scene.values["chief"],
            subject=text("Fund against index", "Фонд и индекс"),
            states={text("Smaller fall", "Падение меньше"): safer["Series"]},
            attachments=["Fund.pptx"],
        ),
    ]


def _measures(prices):
    daily = [after / before - 1 for before, after in pairwise(prices.values())]
    peak, trough = min(combinations(prices, 2), key=lambda days: prices[days[1]] / prices[days[0]])
    return {
        "Return": Rounded(100 * prices[max(prices)] / prices[min(prices)] - 100, 2),
        "Volatility": Rounded(100 * (250 * variance(daily)).sqrt(), 2),
        "Largest fall": Rounded(100 - 100 * prices[trough] / prices[peak], 2),
        "Peak": peak,
        "Trough": trough,
    }

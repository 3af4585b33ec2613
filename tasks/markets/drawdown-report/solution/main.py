from statistics import stdev

from pytest_cowork import Desk

WORDS = (
    ("Return and risk", "Growth of 100", "Fund against index", "Smaller fall"),
    ("Доходность и риск", "Динамика", "Фонд и индекс", "Падение меньше"),
)
HEADER = ["Series", "Return", "Volatility", "Largest fall", "Peak", "Trough"]
UNPACK = 'python -m zipfile -e "{}" "$TMPDIR" && grep -hv Date "$TMPDIR"/*.csv'


async def solve(episode):
    desk = Desk(episode)
    [letter] = await desk.mails(desk.text("Unit values", "Стоимость пая"))
    archive = await desk.download(letter, letter["attachments"][0]["filename"])
    printed = await desk.call("terminal", "run_command", command=UNPACK.format(archive))
    units = dict(line.split(",") for line in printed["stdout"].split())
    span = {"start_date": desk.values["first"], "end_date": desk.values["last"]}
    found = await desk.call("yahoo-finance", "get_historical_stock_prices", ticker="LMX.ME", **span)

    days = [bar["Date"] for bar in found["prices"]]
    fund, index = [float(units[day]) for day in days], [bar["Close"] for bar in found["prices"]]
    rows = [["Fund", *measure(days, fund)], ["Index", *measure(days, index)]]
    months = {
        day[:7]: [round(100 * values[at] / values[0], 2) for values in (fund, index)]
        for at, day in enumerate(days)
    }
    chart = [["Month", "Fund", "Index"], *([month, *both] for month, both in months.items())]

    risk, growth, subject, label = desk.text(*WORDS)
    slides = [{"title": risk, "table": [HEADER, *rows]}, {"title": growth, "chart": chart}]
    await desk.write_deck("Fund.pptx", slides)
    body = {label: min(rows, key=lambda row: row[3])[0]}
    await desk.send(desk.values["chief"], subject, body, attachments="Fund.pptx")


def measure(days, values):
    top, falls, returns = 0, [], []
    for at in range(1, len(days)):
        top = at if values[at] > values[top] else top
        falls.append((1 - values[at] / values[top], days[top], days[at]))
        returns.append(values[at] / values[at - 1] - 1)
    fall, *dates = max(falls)
    figures = (values[-1] / values[0] - 1, stdev(returns) * 250**0.5, fall)
    return [*(round(100 * figure, 2) for figure in figures), *dates]

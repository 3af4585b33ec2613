from statistics import mean, median

from pytest_cowork import Desk

WORDS = (
    ("Ratios", "Growth", "Peer comparison", "Year", "Median ROE"),
    ("Показатели", "Рост", "Сравнение компаний", "Год", "Медиана ROE"),
)


async def solve(episode):
    desk = Desk(episode)
    peers = await desk.read_table("Peers.xlsx", "Peers")
    tickers = [peer["Ticker"] for peer in peers if peer["Group"] == desk.values["group"]]
    reports = {ticker: await statements(desk, ticker) for ticker in tickers}
    year = min(map(max, reports.values()))

    table, chart = [], []
    for ticker, years in reports.items():
        this, last = years[year], years[year - 1]
        income, equity = this["Net Income"], this["Stockholders Equity"]
        ratios = {
            "Net margin": income / this["Total Revenue"],
            "ROE": income / mean([equity, last["Stockholders Equity"]]),
            "Gearing": (this["Total Debt"] - this["Cash And Cash Equivalents"]) / equity,
        }
        table.append({"Ticker": ticker} | {name: round(100 * x, 1) for name, x in ratios.items()})
        growth = this["Total Revenue"] / last["Total Revenue"] - 1
        chart.append({"Ticker": ticker, "Revenue growth": round(100 * growth, 1)})
    table.sort(key=lambda row: -row["ROE"])

    first, second, subject, year_label, median_label = desk.text(*WORDS)
    slides = [{"title": first, "table": table}, {"title": second, "chart": chart}]
    await desk.write_deck("Peers.pptx", slides)
    body = {year_label: year, median_label: median(row["ROE"] for row in table)}
    await desk.send(desk.values["analyst"], subject, body, attachments="Peers.pptx")


async def statements(desk, ticker):
    """The income statement and the balance sheet of each year, as one dict."""
    years = {}
    for kind in ("income_stmt", "balance_sheet"):
        wanted = {"ticker": ticker, "financial_type": kind}
        found = await desk.call("yahoo-finance", "get_financial_statement", **wanted)
        for statement in found["statements"]:
            years.setdefault(int(statement["date"][:4]), {}).update(statement)
    return years

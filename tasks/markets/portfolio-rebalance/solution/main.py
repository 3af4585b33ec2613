import re
from functools import partial

from pytest_cowork import Desk

SLIDE = (
    ("Rebalancing", "Cash after", "Not allowed", "Postponed"),
    ("Ребалансировка", "Остаток денег", "Запрещено", "Отложено"),
)
MAIL = (("Orders for approval", "Purchases"), ("Заявки на согласование", "Покупки"))


async def solve(episode):
    await rebalance(Desk(episode), choose=fullest)


def fullest(purchases, money):
    """The purchases that together come closest to the money."""
    plans = {0: []}
    for order in purchases:
        plans |= {spent + order[3]: [*plan, order] for spent, plan in plans.items()}
    return plans[max(spent for spent in plans if spent <= money)]


async def rebalance(desk, choose):
    title = desk.text("Investment policy", "Инвестиционная политика")
    policy = str(await desk.call("teamly", "get_page", title=title))
    band, reserve = map(int, re.search(r"(\d+)%.*?(\d+) (?:roubles|руб)", policy).groups())
    _, *holdings = await desk.read_cells("Portfolio.xlsx", "Holdings")
    _, [cash] = await desk.read_cells("Portfolio.xlsx", "Cash")

    sales, purchases, refused = [], [], []
    for ticker, shares, lot, target in holdings:
        market = partial(desk.call, "moex-finance", ticker=ticker)
        price = (await market("get_stock_info"))["currentPrice"]
        excess = shares * price - target
        lots = int(abs(excess) // (lot * price))
        size = [lots, round(lots * lot * price, 2)]
        if excess / target > band / 100:
            sales.append([ticker, "sell", *size])
        elif excess / target < -band / 100:
            years = await market("get_financial_statement", financial_type="income_stmt")
            if years["statements"][0]["Net Income"] < 0:
                refused.append(ticker)
            else:
                purchases.append([ticker, "buy", *size])

    cash += sum(order[3] for order in sales)
    chosen = choose(purchases, cash - reserve)
    spent = sum(order[3] for order in chosen)
    table = [["Ticker", "Side", "Lots", "Amount"], *sales, *chosen]
    await desk.write_workbook("Orders.xlsx", {"Orders": table})

    heading, *labels = desk.text(*SLIDE)
    facts = (f"{cash - spent:.2f}", refused, [each[0] for each in purchases if each not in chosen])
    lines = desk.lines(dict(zip(labels, facts, strict=True)))
    await desk.write_deck("Rebalancing.pptx", [{"title": heading, "text": lines}])
    subject, label = desk.text(*MAIL)
    files = ["Orders.xlsx", "Rebalancing.pptx"]
    await desk.send(desk.values["chief"], subject, {label: f"{spent:.2f}"}, attachments=files)

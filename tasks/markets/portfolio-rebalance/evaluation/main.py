from itertools import combinations

from pytest_cowork import Mail, Sheet, Slides

COMPANY = """
    SELECT close, (data -> 'Net Income')::numeric < 0 AS loss
    FROM moex.stock_prices JOIN moex.financial_statements USING (symbol)
    WHERE symbol = %s AND freq = 'annual' AND stmt_type = 'income_stmt'
    ORDER BY date DESC, period_end DESC LIMIT 1
"""


def expect(scene):
    text, values, sales, wanted, banned = scene.text, scene.values, [], [], []
    for ticker, shares, lot, target in values["holdings"]:
        price, loss = scene.query(COMPANY, [ticker])[0].values()
        gap = target - shares * price
        if 100 * abs(gap) <= values["band"] * target:
            continue
        lots = int(abs(gap) / (lot * price))
        order = {"Ticker": ticker, "Side": "buy" if gap > 0 else "sell", "Lots": lots}
        order["Amount"] = round(lots * lot * price, 2)
        (sales if gap < 0 else banned if loss else wanted).append(order)

    cash = values["cash"] + _total(sales)
    plans = (plan for size in range(len(wanted) + 1) for plan in combinations(wanted, size))
    best = max((plan for plan in plans if cash - _total(plan) >= values["reserve"]), key=_total)
    lines = {
        text("Cash after", "Остаток денег"): cash - _total(best),
        text("Not allowed", "Запрещено"): [order["Ticker"] for order in banned],
        text("Postponed", "Отложено"): [order["Ticker"] for order in wanted if order not in best],
    }
    return [
        Sheet("Orders.xlsx", "Orders", [*sales, *best], key="Ticker"),
        Slides("Rebalancing.pptx", titles=[text("Rebalancing", "Ребалансировка")], states=lines),
        Mail(
            to=values["chief"],
            subject=text("Orders for approval", "Заявки на согласование"),
            states={text("Purchases", "Покупки"): _total(best)},
            attachments=["Orders.xlsx", "Rebalancing.pptx"],
        ),
    ]


def _total(orders):
    return sum(order["Amount"] for order in orders)

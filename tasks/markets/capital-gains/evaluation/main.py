from collections import defaultdict

from pytest_cowork import Document, Mail, Sheet

LATER_SPLIT = """
    SELECT greatest(1, max(stock_splits))::int AS ratio FROM moex.stock_prices
    WHERE symbol = %(Ticker)s AND date > %(Date)s
"""


def expect(scene):
    text, old, rows = scene.text, scene.values["reported"], []
    # The cost of every single share held, as shares are counted today, the oldest first.
    held = defaultdict(list)
    for trade in scene.values["trades"]:
        count = trade["Shares"] * scene.query(LATER_SPLIT, trade)[0]["ratio"]
        value, costs = trade["Shares"] * trade["Price"], held[trade["Ticker"]]
        if trade["Side"] == "buy":
            costs += [(value + trade["Fee"]) / count] * count
            continue
        proceeds, cost = value - trade["Fee"], round(sum(costs[:count]), 2)
        del costs[:count]
        if trade["Date"].year == 2025:
            amounts = {"Proceeds": proceeds, "Cost": cost, "Gain": proceeds - cost}
            rows.append({"Trade": trade["Trade"], "Ticker": trade["Ticker"]} | amounts)

    # The old rows keep their places, and the new ones follow in any order.
    places = {row["Trade"]: at for at, row in enumerate(old)}
    rows = [row | {"place": places.get(row["Trade"], len(old))} for row in rows]
    rows.sort(key=lambda row: row["place"])
    earlier, year = (sum(row["Gain"] for row in part) for part in (old, rows))
    note = {
        text("Reported earlier", "Отражено ранее"): earlier,
        text("Reported now", "Отражено сейчас"): year - earlier,
        text("Whole year", "За весь год"): year,
    }
    return [
        Sheet("Gains.xlsx", "2025", rows, columns=list(old[0]), key="Trade", order_by="place"),
        Document("Gains_note.docx", states=note),
        Mail(
            to=scene.values["accountant"],
            subject=text("Gains on shares", "Результат по акциям"),
            states={text("Sales added", "Добавлено продаж"): len(rows) - len(old)},
            attachments=["Gains.xlsx", "Gains_note.docx"],
        ),
    ]

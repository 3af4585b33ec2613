from pytest_cowork import Mail, Sheet

WITHIN = """
    SELECT date FROM moex.stock_prices
    WHERE symbol = %(symbol)s AND date = %(date)s AND %(price)s BETWEEN low AND high
"""


def expect(scene):
    orders, deals, rows = scene.values["orders"], scene.values["deals"], []
    numbers = sorted({each["id"] for each in orders + deals})
    for number in numbers:
        ours, theirs = ([each for each in side if each["id"] == number] for side in (orders, deals))
        if kind := _break(scene, ours, theirs):
            values = {"Ours": _value(ours), "Theirs": _value(theirs)}
            rows.append({"Order": number, "Break": kind} | values)
    return [
        Sheet("Breaks.xlsx", "Breaks", rows, key="Order"),
        Mail(
            to=scene.values["broker"],
            subject=scene.text("Trade queries", "Вопросы по сделкам"),
            states={scene.text("Agreed", "Сошлось"): len(numbers) - len(rows)},
            attachments=["Breaks.xlsx"],
        ),
    ]


def _value(trades):
    return sum(trade["shares"] * trade["price"] for trade in trades)


def _break(scene, ours, theirs):
    if not ours or not theirs:
        return "unconfirmed" if ours else "unknown"
    if ours[0]["shares"] != sum(deal["shares"] for deal in theirs):
        return "quantity"
    if _value(ours) != _value(theirs):
        return "price"
    return None if scene.query(WITHIN, ours[0]) else "range"

"""The dealer's blotter and the broker's mail."""

from datetime import datetime, time, timedelta

from . import texts

BROKER = "backoffice@kolvan-broker.example"


def write_blotter(scene, orders):
    """A date stands only above its day's orders, and the dealer types figures as they come."""
    random, text = scene.random, scene.text
    rows = [[text(*texts.BLOTTER_TITLE)], [], ["Order", "Ticker", "B/S", "Qty", "Price", "Remark"]]
    for day in sorted({order["date"] for order in orders}):
        own = sorted((o for o in orders if o["date"] == day), key=lambda order: order["id"])
        rows.append([day])
        for order in own:
            number, price = order["id"], order["price"]
            shares = order["shares"] // 10 if order["case"] == "in lots" else order["shares"]
            cells = [
                random.choice([number, number.lower(), number.replace("-", " ")]),
                random.choice([order["symbol"], order["symbol"][:-3].lower()]),
                random.choice([order["side"], order["side"][0].upper()]),
                random.choice([shares, f"{shares:,}".replace(",", " ")]),
                random.choice([price, str(price).replace(".", ",")]),
                text(*texts.REMARKS.get(order["case"], (None, None))),
            ]
            rows.append(cells)
        rows += [[None, text(*texts.DAY_TOTAL).format(len(own))], []]
    scene.write("Blotter.xlsx", scene.workbook({"Blotter": rows}))


def confirm(scene, deals, day, wording, **facts):
    """Mails a confirmation of these deals on the morning after `day`."""
    fields = ("deal", "id", "date", "symbol", "side", "shares", "price")
    table = [scene.text(*texts.COLUMNS), *sorted([d[name] for name in fields] for d in deals)]
    note = {f"confirmation_{day}.pdf": scene.pdf([scene.text(*texts.HEADING), table])}
    subject, body = (part.format(day=day, **facts) for part in scene.text(*wording))
    sent = datetime.combine(day + timedelta(days=1), time(9, 20), scene.now.tzinfo)
    scene.add_mail(BROKER, subject, body, date=sent, attachments=note)

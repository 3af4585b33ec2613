import re

from pytest_cowork import Desk

DEAL = r"(K\d+)\s+(D-\d+)\s+(\S+)\s+(\S+)\s+\w+\s+(\d+)\s+([\d.]+)"


async def solve(episode):
    desk = Desk(episode)
    await match(desk, await desk.mails(desk.values["broker"]))


async def match(desk, mails):
    ours, theirs, trades = await read_blotter(desk), {}, {}
    cancelled = " ".join(mail["body"] for mail in mails)
    for mail in mails:
        note = await desk.read(await desk.download(mail, mail["attachments"][0]["filename"]))
        for deal, order, day, ticker, shares, price in re.findall(DEAL, note):
            if deal not in cancelled:
                theirs[order] = (theirs.get(order, [0])[0] + int(shares), float(price))
                trades[order] = {"ticker": ticker, "date": day, "auto_adjust": False}

    rows, agreed = [["Order", "Break", "Ours", "Theirs"]], 0
    for order in sorted(ours | theirs):
        (shares, price), (filled, paid) = ours.get(order, (0, 0)), theirs.get(order, (0, 0))
        faults = {"unconfirmed": not filled, "unknown": not shares}
        faults |= {"quantity": shares != filled, "price": price != paid}
        if not any(faults.values()):
            bar = await desk.call("moex-finance", "get_stock_price_by_date", **trades[order])
            faults["range"] = not bar["Low"] <= price <= bar["High"]
        if kind := next(filter(faults.get, faults), None):
            rows.append([order, kind, round(shares * price, 2), round(filled * paid, 2)])
        else:
            agreed += 1

    await desk.write_workbook("Breaks.xlsx", {"Breaks": rows})
    subject, label = desk.text(("Trade queries", "Agreed"), ("Вопросы по сделкам", "Сошлось"))
    await desk.send(desk.values["broker"], subject, {label: agreed}, attachments="Breaks.xlsx")


async def read_blotter(desk):
    """The shares and price of each executed order."""
    orders = {}
    for number, _, _, quantity, price, remark in await desk.read_cells("Blotter.xlsx", "Blotter"):
        digits = re.fullmatch(r"[Dd].(\d+)", number or "")
        if digits and desk.text("withdrawn", "снято") not in (remark or ""):
            lot = int(re.search(r"\d+", remark)[0]) if remark else 1
            shares = lot * int(str(quantity).replace(" ", ""))
            orders[f"D-{digits[1]}"] = (shares, float(str(price).replace(",", ".")))
    return orders

import re

from pytest_cowork import Desk

NOTE = (
    ("Reported earlier", "Reported now", "Whole year"),
    ("Отражено ранее", "Отражено сейчас", "За весь год"),
)
MAIL = (("Gains on shares", "Sales added"), ("Результат по акциям", "Добавлено продаж"))


async def solve(episode):
    desk = Desk(episode)
    letters = " ".join(mail["body"] for mail in await desk.mails(desk.values["broker"]))
    await report(desk, prices=dict(re.findall(r"(T-\d+)\D+([\d.]+)", letters)))


async def report(desk, prices):
    trades, rows = await desk.read_table("Trades.xlsx", "Trades"), []
    old = {row["Trade"]: row["Gain"] for row in await desk.read_table("Gains.xlsx", "2025")}
    for ticker in sorted({trade["Ticker"] for trade in trades}):
        actions = (await desk.call("moex-finance", "get_stock_actions", ticker=ticker))["actions"]
        history = [*actions, *(trade for trade in trades if trade["Ticker"] == ticker)]
        for sale, proceeds, cost in sales(sorted(history, key=lambda each: each["Date"]), prices):
            if sale["Date"].startswith("2025") and sale["Trade"] not in old:
                amounts = (round(amount, 2) for amount in (proceeds, cost, proceeds - cost))
                rows.append([sale["Trade"], ticker, *amounts])

    place = {"filepath": "Gains.xlsx", "sheet_name": "2025", "start_cell": f"A{len(old) + 2}"}
    await desk.call("excel", "write_data_to_excel", **place, data=rows)
    earlier, now = sum(old.values()), sum(row[-1] for row in rows)
    sums = zip(desk.text(*NOTE), (earlier, now, earlier + now), strict=True)
    await desk.write_document("Gains_note.docx", [f"{label}: {gain:.2f}" for label, gain in sums])
    subject, label = desk.text(*MAIL)
    files = ["Gains.xlsx", "Gains_note.docx"]
    await desk.send(desk.values["accountant"], subject, {label: len(rows)}, attachments=files)


def sales(history, prices):
    """Each sale of one company, with its proceeds and cost. A lot is [shares, cost of one]."""
    lots = []
    for event in history:
        if "Trade" not in event:
            ratio = event["Stock Splits"] or 1
            lots = [[shares * ratio, each / ratio] for shares, each in lots]
            continue
        shares, price = event["Shares"], float(prices.get(event["Trade"], event["Price"]))
        if event["Side"] == "buy":
            lots.append([shares, price + event["Fee"] / shares])
            continue
        left, cost = shares, 0
        for lot in lots:
            taken = min(left, lot[0])
            lot[0], left, cost = lot[0] - taken, left - taken, cost + taken * lot[1]
        yield event, shares * price - event["Fee"], cost

import csv
from collections import Counter

WORDS = {
    "en": ("Dividend claim", "Total shortfall"),
    "ru": ("Претензия по дивидендам", "Всего недоплачено"),
}


async def solve(episode):
    call, custodian = episode.call, episode.values["custodian"]
    [letter] = (await call("emails", "search_emails", query=custodian)).json()["emails"]
    name = "payments_2025.csv"
    await call("emails", "download_attachment", email_id=letter["id"], attachment_filename=name)
    received = Counter()
    statement = await call("filesystem", "read_text_file", path=name)
    for line in csv.DictReader(statement.text.splitlines()):
        received[line["Ticker"], line["Ex-date"]] += float(line["Amount"])

    sheet = await call("excel", "read_data_from_excel", filepath="Trades.xlsx", sheet_name="Trades")
    trades, rows = sheet.json()["rows"][1:], []
    for ticker in sorted({trade[1] for trade in trades}):
        actions = (await call("moex-finance", "get_stock_actions", ticker=ticker)).json()["actions"]
        # On one day, a dividend or a split comes before the trades.
        history = [(action["Date"], 0, action) for action in actions]
        history += [
            (t[0][:10], 1, t[3] if t[2] == "buy" else -t[3]) for t in trades if t[1] == ticker
        ]
        held = 0
        for day, is_trade, event in sorted(history, key=lambda each: each[:2]):
            if is_trade:
                held += event
                continue
            held *= event["Stock Splits"] or 1
            if event["Dividends"] and day.startswith("2025"):
                declared = event["Dividends"]
                for later in (action for action in actions if action["Date"] > day):
                    declared *= later["Stock Splits"] or 1
                due, got = round(held * declared * 0.87, 2), round(received[ticker, day], 2)
                rows.append([ticker, day, due, got, round(due - got, 2)])

    path, header = "Dividends.xlsx", ["Ticker", "Ex-date", "Due", "Received", "Shortfall"]
    await call("excel", "create_workbook", filepath=path)
    table = {"sheet_name": "Dividends", "data": [header, *rows]}
    await call("excel", "write_data_to_excel", filepath=path, **table)
    subject, label = WORDS[episode.lang]
    body = f"{label}: {sum(row[4] for row in rows):.2f}"
    await call("emails", "send_email", to=custodian, subject=subject, body=body, attachments=[path])

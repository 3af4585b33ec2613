import re
from collections import Counter

from pytest_cowork import Desk

WORDS = (
    ("Currency revaluation", "Revalued", "Difference"),
    ("Валютная переоценка", "После переоценки", "Разница"),
)
BILL = r"(?s)Invoice\s+(\S+).*date:\s+(\S+).*Total:\s+(\w+)\s+(\S+)"
HEADER = ["Bill", "Currency", "Open", "Booked", "Revalued", "Difference"]


async def solve(episode):
    desk = Desk(episode)
    day, paid, rows = str(desk.values["day"]), Counter(), []
    for payment in await desk.read_table("Payments.xlsx", "Payments"):
        if payment["Paid"][:10] <= day:
            paid[payment["Bill"]] += payment["Amount"]

    async def roubles(amount, currency, on):
        wanted = {"ticker": f"{currency}RUB=X", "date": on}
        quote = await desk.call("moex-finance", "get_stock_price_by_date", **wanted)
        return round(amount * quote["Close"], 2)

    for page in await desk.read_pages("Bills.pdf"):
        bill, issued, currency, total = re.search(BILL, page).groups()
        left = float(total.replace(",", "")) - paid[bill]
        if left and issued <= day and currency != "RUB":
            booked, revalued = [await roubles(left, currency, on) for on in (issued, day)]
            rows.append([bill, currency, left, booked, revalued, round(revalued - booked, 2)])

    await desk.write_workbook("Revaluation.xlsx", {"Bills": [HEADER, *rows]})
    subject, *labels = desk.text(*WORDS)
    body = {label: f"{sum(row[at] for row in rows):.2f}" for at, label in enumerate(labels, 4)}
    await desk.send(desk.values["accountant"], subject, body, attachments="Revaluation.xlsx")

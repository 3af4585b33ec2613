import re
from datetime import date
from functools import partial

from pytest_cowork import Desk

PAGES = (("Personal dealing rules", "Restricted list"), ("Правила личных сделок", "Стоп-лист"))
MAIL = (
    ("Dealing requests", "For you to decide", "Refused"),
    ("Заявки на сделки", "На ваше решение", "Отказано"),
)
FIGURES = r"(\d+) (?:calendar|days|roubles|or higher|календарных|дня|руб|или выше)"
GRADES = "SELECT EMPLOYEE_ID, GRADE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMPLOYEE_ID IN {}"


async def solve(episode):
    await decide(Desk(episode), announcement=0)


async def decide(desk, announcement):
    """`announcement` is the place of the date that counts among a company's, newest first."""
    pages = [await desk.call("teamly", "get_page", title=title) for title in desk.text(*PAGES)]
    before, after, small, senior = map(int, re.findall(FIGURES, str(pages[0])))
    restricted = re.findall(r"(\w+\.ME) \| (\S+) \| (\S+)", str(pages[1]))
    found = await desk.call("google_sheet", "search_spreadsheets", query="Dealing requests")
    place = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Requests"}
    _, *rows = (await desk.call("google_sheet", "get_sheet_data", **place))["values"]
    grades = dict(map(dict.values, await desk.select(GRADES.format(tuple(r[1] for r in rows)))))

    results, closes = {}, {}
    for ticker in sorted({row[2] for row in rows}):
        market = partial(desk.call, "moex-finance", ticker=ticker)
        news = " ".join(each["summary"] for each in (await market("get_moex_finance_news"))["news"])
        results[ticker] = date.fromisoformat(re.findall(r"2026-\d\d-\d\d", news)[announcement])
        closes[ticker] = (await market("get_stock_info"))["currentPrice"]

    cells, ids = {}, {"escalated": [], "refused": [], "approved": []}
    for line, (name, employee, ticker, side, shares, day, *decided) in enumerate(rows, 2):
        if decided:
            continue
        closed = -after <= (results[ticker] - date.fromisoformat(day)).days <= before
        if any(ticker == listed and start <= day <= end for listed, start, end in restricted):
            verdict = ["refused", "restricted"]
        elif closed and (side == "buy" or shares * closes[ticker] > small):
            verdict = ["refused", "blackout"]
        else:
            verdict = (
                ["approved", "clear"] if grades[employee] < senior else ["escalated", "senior"]
            )
        cells[f"G{line}"] = [verdict]
        ids[verdict[0]].append(name)

    await desk.call("google_sheet", "batch_update_cells", **place, ranges=cells)
    subject, passed_on, refused = desk.text(*MAIL)
    body = {passed_on: ids["escalated"], refused: ids["refused"]}
    await desk.send(desk.values["counsel"], subject, body)

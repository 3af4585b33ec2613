import re

from pytest_cowork import Desk

SALES = """
    SELECT toYYYYMM(o.ORDER_DATE) AS MONTH, sum(o.QUANTITY) AS N
    FROM SALES_DW.PUBLIC.ORDERS o JOIN SALES_DW.PUBLIC.PRODUCTS p ON p.PRODUCT_ID = o.PRODUCT_ID
    WHERE p.CATEGORY = '{}' AND o.STATUS != 'cancelled' GROUP BY MONTH ORDER BY MONTH
"""
DAYS = """
    SELECT toYYYYMM(CALENDAR_DATE) AS MONTH, countIf(IS_WORKING_DAY) AS N
    FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR GROUP BY MONTH
"""
WORDS = (
    (r"(\d+) for\smonthly", "HoliShift backtest", "HoliShift error", "Baseline error"),
    (r"(\d+) для\sмесячных", "Проверка HoliShift", "Ошибка HoliShift", "Ошибка базового прогноза"),
)


async def solve(episode):
    desk = Desk(episode)
    monthly, subject, *labels = desk.text(*WORDS)
    versions = (await desk.call("arxiv-latex", "list_papers", keyword="HoliShift"))["papers"]
    latest = next(paper["id"] for paper in versions if paper["title"].startswith("HoliShift"))
    source = await desk.call("arxiv-latex", "get_paper_prompt", arxiv_id=latest)
    window = re.search(monthly, source)[1]

    sales = await _by_month(desk, SALES.format(desk.values["category"]))
    days = await _by_month(desk, DAYS)
    history = "".join(f"{month},{units},{days[month]}\n" for month, units in sales.items())
    command = f"python holishift.py {window} <<END\nmonth,units,working_days\n{history}END"
    printed = (await desk.call("terminal", "run_command", command=command))["stdout"]
    rows = [
        [month, sales[month], int(forecast), sales[month.replace("2025", "2024")]]
        for month, forecast in re.findall(r"(2025-\d\d),(\d+)", printed)
    ]

    # The paper's metric: the absolute errors as a share of the sales.
    sold = sum(row[1] for row in rows)
    errors = [f"{100 * sum(abs(row[1] - row[at]) for row in rows) / sold:.1f}%" for at in (2, 3)]
    header = ["Month", "Sales", "HoliShift", "Baseline"]
    await desk.write_workbook("Backtest.xlsx", {"Months": [header, *rows]})
    body = dict(zip(labels, errors, strict=True))
    await desk.send(desk.values["address"], subject, body, attachments="Backtest.xlsx")


async def _by_month(desk, query):
    rows = await desk.select(query)
    return {f"{row['MONTH'] // 100}-{row['MONTH'] % 100:02}": row["N"] for row in rows}

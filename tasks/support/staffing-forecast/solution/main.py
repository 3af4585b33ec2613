from math import ceil

from pytest_cowork import Desk

WORDS = (
    ("Agents needed", "Staffing forecast", "Agents at peak"),
    ("Потребность в сотрудниках", "Прогноз численности", "Сотрудников на пике"),
)


async def solve(episode):
    desk = Desk(episode)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Support planning")
    where = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Assumptions"}
    _, *assumed = (await desk.call("google_sheet", "get_sheet_data", **where))["values"]
    weight = {kind: hours * (1 + growth / 100) for kind, growth, hours in assumed}
    history = await desk.select("""
        SELECT toMonth(CREATED_AT) AS M, ISSUE_TYPE, count() AS N FROM SUPPORT_CENTER.PUBLIC.TICKETS
        WHERE toYear(CREATED_AT) = 2025 GROUP BY M, ISSUE_TYPE ORDER BY M, ISSUE_TYPE
    """)
    calendar = await desk.select("""
        SELECT toMonth(CALENDAR_DATE) AS M, count() AS N FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR
        WHERE toYear(CALENDAR_DATE) = 2026 AND IS_WORKING_DAY GROUP BY M ORDER BY M
    """)

    table, chart = [["Month", "Working days", "Work hours", "Agents"]], []
    for number, days in map(dict.values, calendar):
        if desk.values["first"] <= (month := f"2026-{number:02}") <= desk.values["last"]:
            work = sum(r["N"] * weight[r["ISSUE_TYPE"]] for r in history if r["M"] == number)
            agents = ceil(round(work / days / desk.values["hours"], 9))
            table.append([month, days, round(work, 1), agents])
            chart.append({"Month": month, "Agents": agents})

    title, subject, label = desk.text(*WORDS)
    await desk.write_workbook("Staffing.xlsx", {"Forecast": table})
    await desk.write_deck("Staffing.pptx", [{"title": title, "chart": chart}])
    peak, files = max(row["Agents"] for row in chart), ["Staffing.xlsx", "Staffing.pptx"]
    await desk.send(desk.values["address"], subject, {label: peak}, attachments=files)

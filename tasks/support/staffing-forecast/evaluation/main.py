from decimal import Decimal
from math import ceil

from pytest_cowork import Mail, Rounded, Sheet, Slides

TICKETS = """
    SELECT count(*) FROM sf_data."SUPPORT_CENTER__PUBLIC__TICKETS"
    WHERE date_trunc('month', "CREATED_AT") = make_date(2025, %s, 1) AND "ISSUE_TYPE" = %s
"""
WORKING_DAYS = """
    SELECT count(*) FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE date_trunc('month', "CALENDAR_DATE")::date = make_date(2026, %s, 1) AND "IS_WORKING_DAY"
"""


def expect(scene):
    text, values, rows = scene.text, scene.values, []
    for month in values["months"]:
        work = sum(
            scene.query(TICKETS, [month, kind])[0]["count"] * Decimal(hours) * (100 + growth) / 100
            for kind, growth, hours in map(dict.values, values["assumptions"])
        )
        days = scene.query(WORKING_DAYS, [month])[0]["count"]
        row = {"Month": f"2026-{month:02}", "Working days": days, "Work hours": Rounded(work, 1)}
        rows.append(row | {"Agents": ceil(work / (days * values["hours"]))})
    chart = [{"Month": row["Month"], "Agents": row["Agents"]} for row in rows]
    title = text("Agents needed", "Потребность в сотрудниках")
    return [
        Sheet("Staffing.xlsx", "Forecast", rows, key="Month", order_by="Month"),
        Slides("Staffing.pptx", titles=[title], chart=chart, key="Month", order_by="Month"),
        Mail(
            to=values["address"],
            subject=text("Staffing forecast", "Прогноз численности"),
            states={text("Agents at peak", "Сотрудников на пике"): max(r["Agents"] for r in rows)},
            attachments=["Staffing.xlsx", "Staffing.pptx"],
        ),
    ]

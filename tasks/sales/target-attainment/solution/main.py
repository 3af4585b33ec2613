from pytest_cowork import Desk

WORDS = (
    ("Target review", "Attainment", "Figures", "The office", "Overall attainment"),
    ("Разбор выполнения плана", "Выполнение плана", "Цифры", "Офис в целом", "Общее выполнение"),
)
TEAM = """
    SELECT e.EMPLOYEE_ID, e.EMPLOYEE_NAME, e.EMAIL, t.TARGET_AMOUNT,
           ZEROIFNULL(SUM(o.TOTAL_AMOUNT)) AS REVENUE
    FROM HR_ANALYTICS.PUBLIC.EMPLOYEES e
    JOIN SALES_DW.PUBLIC.SALES_TARGETS t ON t.SALES_REP_ID = e.EMPLOYEE_ID
    LEFT JOIN SALES_DW.PUBLIC.ORDERS o ON o.SALES_REP_ID = e.EMPLOYEE_ID AND o.STATUS != 'cancelled'
         AND YEAR(o.ORDER_DATE) = {year} AND QUARTER(o.ORDER_DATE) = {number}
    WHERE e.OFFICE = '{office}' AND e.TERMINATION_DATE IS NULL AND t.QUARTER = '{quarter}'
    GROUP BY ALL ORDER BY 1
"""


async def solve(episode):
    desk = Desk(episode)
    values, (meeting, first, second, third, label) = desk.values, desk.text(*WORDS)
    year, number = values["quarter"].split("-Q")
    _, *changes = await desk.read_cells("Target_changes.xlsx", "Changes")
    new = {person: target for person, quarter, target in changes if quarter == values["quarter"]}

    table, chart, invited = [], [], []
    for row in await desk.select(TEAM.format(year=year, number=number, **values)):
        person, name, address, target, revenue = row.values()
        target = new.get(person, target)
        table.append({"Manager": name, "Target": target, "Revenue": revenue})
        chart.append({"Manager": name, "Percent": round(revenue / target * 100)})
        if chart[-1]["Percent"] < values["bar"]:
            invited.append({"email": address})

    overall = sum(row["Revenue"] for row in table) / sum(row["Target"] for row in table)
    slides = [
        {"title": first, "chart": sorted(chart, key=lambda row: row["Percent"], reverse=True)},
        {"title": second, "table": table},
        {"title": third, "text": [f"{label}: {overall:.0%}"]},
    ]
    await desk.write_deck("Targets.pptx", slides)
    events = await desk.events(values["day"], values["day"])
    [event] = [event for event in events if event["summary"] == meeting]
    guests = [{"email": guest["email"]} for guest in event["attendees"]] + invited
    await desk.call("google_calendar", "update_event", eventId=event["id"], attendees=guests)

from statistics import mean

from pytest_cowork import Desk

LABELS = (
    ("Resolved", "Percent of target", "Average rating", "Discuss"),
    ("Решено", "Процент плана", "Средняя оценка", "Обсудить"),
)


async def solve(episode):
    desk = Desk(episode)
    lead, first, last = map(desk.values.get, ("lead_id", "first", "last"))
    _, *plan = await desk.read_cells("Targets.xlsx", "Targets")
    targets = {(team, level): target for team, level, target in plan}
    agents = await desk.select(f"""
        SELECT a.*, m.EMAIL AS LEAD_EMAIL FROM SUPPORT_CENTER.PUBLIC.AGENTS a
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = a.AGENT_ID
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES m ON m.EMPLOYEE_ID = e.MANAGER_ID
        WHERE e.MANAGER_ID = {lead} AND e.STATUS = 'active' AND a.TEAM = 'first_line'
        ORDER BY a.AGENT_ID
    """)
    resolved = await desk.select(f"""
        SELECT AGENT_ID, TICKET_ID, CUSTOMER_SATISFACTION AS MARK FROM SUPPORT_CENTER.PUBLIC.TICKETS
        WHERE TO_DATE(RESOLVED_AT) BETWEEN '{first}' AND '{last}' ORDER BY RESOLVED_AT DESC
    """)

    *labels, discuss = desk.text(*LABELS)
    slides = []
    for agent in agents:
        tickets = [row for row in resolved if row["AGENT_ID"] == agent["AGENT_ID"]]
        marks = {row["TICKET_ID"]: row["MARK"] for row in tickets if row["MARK"]}
        percent = 100 * len(tickets) / targets[agent["TEAM"], agent["SKILL_LEVEL"]]
        figures = len(tickets), round(percent), f"{mean(marks.values()):.2f}"
        lines = desk.lines(dict(zip(labels, figures, strict=True)))
        notes = f"{discuss}: {min(marks, key=marks.get)}"
        slides.append({"title": agent["AGENT_NAME"], "text": lines, "notes": notes})
    await desk.write_deck("Scorecards.pptx", slides)
    subject = desk.text("Scorecards", "Карточки сотрудников")
    await desk.send(agents[0]["LEAD_EMAIL"], subject, attachments="Scorecards.pptx")

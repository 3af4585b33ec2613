import re
from itertools import product

from pytest_cowork import Desk

WORDS = (
    ("Extra shifts", "Rota cover", "Shifts covered", "Not covered"),
    ("Дополнительные смены", "Замены в графике", "Закрыто смен", "Без замены"),
)
LEAVE = """
    SELECT a.AGENT_NAME, c.CALENDAR_DATE FROM SUPPORT_CENTER.PUBLIC.AGENTS a
    JOIN HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS l ON l.EMPLOYEE_ID = a.AGENT_ID
    JOIN HR_ANALYTICS.PUBLIC.WORK_CALENDAR c ON c.CALENDAR_DATE BETWEEN l.START_DATE AND l.END_DATE
    WHERE l.STATUS = 'approved' AND c.CALENDAR_DATE BETWEEN '{first}' AND '{last}' ORDER BY 1, 2
"""
JUNIORS = "SELECT AGENT_NAME FROM SUPPORT_CENTER.PUBLIC.AGENTS WHERE SKILL_LEVEL = 'junior'"


async def solve(episode):
    await cover(Desk(episode), fullest)


def fullest(candidates):
    """A name or None for each shift: no name twice, and as few gaps as can be."""
    plans = product(*([*names, None] for names in candidates))
    allowed = (plan for plan in plans if all(plan.count(name) == 1 for name in plan if name))
    return min(allowed, key=lambda plan: plan.count(None))


async def cover(desk, choose):
    """Finds the gaps and who may take each, enters the plan that is chosen, and reports."""
    asked, subject, covered, uncovered = desk.text(*WORDS)
    away = [tuple(row.values()) for row in await desk.select(LEAVE.format(**desk.values))]
    juniors = [row["AGENT_NAME"] for row in await desk.select(JUNIORS)]
    await desk.read_cells("Volunteers.xlsx", "Rules")
    offers = dict((await desk.read_cells("Volunteers.xlsx", "Offers"))[1:])
    for mail in await desk.mails(asked):
        if mail["subject"] == asked:
            name = mail["from"].partition(" <")[0]
            offers[name] = offers[name].replace(*re.findall(r"\d{4}-\d\d-\d\d", mail["body"]))

    found = await desk.call("google_sheet", "search_spreadsheets", query="Support rota")
    sheet = {
        "spreadsheet_id": found["spreadsheets"][0]["id"],
        "sheet": str(desk.values["first"])[:7],
    }
    rota = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    gaps, candidates = [], []
    for number, (day, *names) in enumerate(rota, 1):
        for column, name in zip("BC", names, strict=False):
            if (name, day) in away:
                free = [who for who in offers if day in offers[who] and (who, day) not in away]
                candidates.append([who for who in free if column == "B" or who not in juniors])
                gaps.append((f"{column}{number}", day))

    plan = dict(zip(gaps, choose(candidates), strict=True))
    cells = {cell: [[name]] for (cell, _), name in plan.items() if name}
    await desk.call("google_sheet", "batch_update_cells", **sheet, ranges=cells)
    left = [day for (_, day), name in plan.items() if not name]
    await desk.send(desk.values["head"], subject, {covered: len(cells), uncovered: left})

from pytest_cowork import Desk

from .reading import claims, figures, stays

WORKING = """
    SELECT DAY(CALENDAR_DATE) AS N FROM HR.PUBLIC.WORK_CALENDAR
    WHERE IS_WORKING_DAY AND CALENDAR_DATE BETWEEN '2026-02-01' AND '2026-02-28'
"""
PEOPLE = "SELECT EMPLOYEE_ID, GRADE, SALARY FROM HR.PUBLIC.EMPLOYEES WHERE EMPLOYEE_ID IN {}"
WORDS = (
    ("Overtime", "February overtime", "To pay"),
    ("сверхурочной", "Переработки за февраль", "К выплате"),
)


async def solve(episode):
    await price(Desk(episode), trust_claim_without_exit=True)


async def price(desk, trust_claim_without_exit):
    query, subject, label = desk.text(*WORDS)
    [found] = (await desk.call("teamly", "search_pages", query=query))["pages"]
    policy = await desk.call("teamly", "get_page", page_id=found["id"])
    *_, senior, shift, daily, first, lower, higher = figures(policy["body"])
    working = {row["N"] for row in await desk.select(WORKING)}
    claimed, on_site = await claims(desk), await stays(desk)

    rows = []
    for person, grade, salary in map(dict.values, await desk.select(PEOPLE.format((*claimed,)))):
        paid = weighted = 0
        for day, hours in claimed[person].items() if grade < senior else ():
            stay = on_site.get((person, day), 0)
            if stay is not None or not trust_claim_without_exit:
                beyond = max((stay or 0) - (shift if day in working else 0), 0)
                hours = min(hours, int(beyond * 2) / 2)
            cheaper = min(hours, first) if day in working else 0
            paid += hours
            weighted += cheaper * lower + (hours - cheaper) * higher
        pay = int(100 * weighted * salary / (daily * len(working)) + 0.5) / 100
        rows.append({"Employee ID": person, "Hours": paid, "Pay": pay})
    await desk.write_workbook("Overtime.xlsx", {"Pay": rows})
    body = {label: f"{sum(row['Pay'] for row in rows):.2f}"}
    await desk.send(desk.values["clerk"], subject, body, attachments="Overtime.xlsx")

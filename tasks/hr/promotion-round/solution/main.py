import re

from pytest_cowork import Desk

NOMINEES = """
    SELECT e.EMPLOYEE_ID AS ID, e.MANAGER_ID, e.SALARY,
           MAX(IFF(PERIOD = '2025-H1', RATING, 0)) AS H1,
           MAX(IFF(PERIOD = '2025-H2', RATING, 0)) AS H2,
           COUNT_IF(CHANGE_REASON = 'promotion' AND YEAR(EFFECTIVE_DATE) = 2025) AS PROMOTED
    FROM HR.PUBLIC.EMPLOYEES e JOIN HR.PUBLIC.PERFORMANCE_REVIEWS r ON r.EMPLOYEE_ID = e.EMPLOYEE_ID
    JOIN HR.PUBLIC.SALARY_HISTORY h ON h.EMPLOYEE_ID = e.EMPLOYEE_ID
    WHERE e.EMPLOYEE_ID IN {} GROUP BY ALL ORDER BY 1
"""
HEAD = """
    SELECT EMAIL FROM HR.PUBLIC.DEPARTMENTS d JOIN HR.PUBLIC.EMPLOYEES e
    ON e.EMPLOYEE_ID = d.MANAGER_ID WHERE DEPARTMENT_NAME = '{department}'
"""
WORDS = (
    ("Promotion round 2026", "Promotion list", "Promote"),
    ("Повышения 2026 года", "Список повышений", "Повысить"),
)


async def solve(episode):
    await propose(Desk(episode), choose=best_group)


def best_group(people, budget):
    options = [[]]
    for at, first in enumerate(people):
        if first["RISE"] <= budget:
            others = [p for p in people[at + 1 :] if p["MANAGER_ID"] != first["MANAGER_ID"]]
            options.append([first, *best_group(others, budget - first["RISE"])])
    return max(options, key=lambda group: sum(person["POINTS"] for person in group))


async def propose(desk, choose):
    title, subject, label = desk.text(*WORDS)
    rules = (await desk.call("teamly", "get_page", title=title))["body"]
    top, enough, earlier = map(int, re.findall(r" ([3-5])\b", rules))
    pay = await desk.call("teamly", "get_page", title=re.search('["«](.+)["»]', rules)[1])
    limit = int(re.search(r"promotion \| (\d+)", pay["body"])[1])
    form = await desk.call("google_forms", "get_form_responses", formId=desk.values["form"])
    proposed = dict([int(r["answers"][q]) for q in form["questions"]] for r in form["responses"])
    points = dict(await desk.read_cells("Panel.xlsx", "Points"))

    people, eligible = await desk.select(NOMINEES.format((*proposed,))), []
    for person in people:
        person.update(RISE=proposed[person["ID"]] - person["SALARY"], POINTS=points[person["ID"]])
        rated = person["H2"] == top or (person["H2"], person["H1"]) == (enough, earlier)
        if rated and not person["PROMOTED"] and person["RISE"] * 100 <= person["SALARY"] * limit:
            eligible.append(person)
    chosen = [person["ID"] for person in choose(eligible, desk.values["budget"])]
    decided = {person["ID"]: "reserve" for person in eligible} | dict.fromkeys(chosen, "promote")
    rows = [[p["ID"], p["RISE"], decided.get(p["ID"], "ineligible")] for p in people]
    sheet = [["Employee ID", "Rise", "Decision"], *rows]
    await desk.write_workbook("Promotions.xlsx", {"Nominees": sheet})
    [head] = await desk.select(HEAD.format(**desk.values))
    await desk.send(head["EMAIL"], subject, {label: chosen}, attachments="Promotions.xlsx")

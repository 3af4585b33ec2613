from datetime import timedelta

from . import texts
from .contest import draw_budget, usual_rise

DEPARTMENTS = [("Sales", "Продажи"), ("Warehouse", "Склад"), ("Logistics", "Логистика")]
REVIEWED = """
    SELECT "EMPLOYEE_ID" AS id, "MANAGER_ID" AS manager_id, "SALARY"::int AS salary, EXISTS (
        SELECT FROM sf_data."HR_ANALYTICS__PUBLIC__SALARY_HISTORY" h
        WHERE h."EMPLOYEE_ID" = e."EMPLOYEE_ID" AND "EFFECTIVE_DATE" = '2025-10-01'
          AND "CHANGE_REASON" = 'promotion') AS promoted
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
    JOIN sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS" USING ("EMPLOYEE_ID")
    WHERE "STATUS" = 'active' AND "DEPARTMENT" = %s AND "GRADE" < 5 AND "PERIOD" ^@ '2025'
    GROUP BY e."EMPLOYEE_ID" HAVING count(*) = 2 ORDER BY 1
"""
RATE = """
    WITH latest AS (UPDATE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
                    SET "PERFORMANCE_RATING" = %(h2)s WHERE "EMPLOYEE_ID" = %(id)s)
    UPDATE sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"
    SET "RATING" = rating, "GOALS_MET_PERCENT" = 35 + 12 * rating
    FROM (VALUES ('2025-H1', %(h1)s), ('2025-H2', %(h2)s)) AS rated (period, rating)
    WHERE "EMPLOYEE_ID" = %(id)s AND "PERIOD" = period
"""
# The ratings for 2025. The first eight are eligible: one at the largest rise, one by the exception.
# Of the rest, one is rated too low, one asks for too much, and one was promoted last year.
RATINGS = [(4, 5), (5, 4), (3, 5), *[(5, 5), (4, 5)] * 2, (4, 5), (4, 4), (5, 5), (5, 5)]


def prepare(scene):
    random, text = scene.random, scene.text
    department = text(*random.choice(DEPARTMENTS))
    nominees = _nominees(random, scene.query(REVIEWED, [department]))
    for person, (h1, h2) in zip(nominees, RATINGS, strict=True):
        scene.query(RATE, {"id": person["id"], "h1": h1, "h2": h2})
        person["rise"] = usual_rise(random, person)
        person["points"] = random.randint(80, 97)
    for person, beyond in ((nominees[0], 0), (nominees[9], 500)):
        person["rise"] = person["salary"] * 24 // 100 // 500 * 500 + beyond
    budget = draw_budget(random, nominees[:8])

    random.shuffle(nominees)
    who, salary = questions = text(*texts.QUESTIONS)
    addresses = {person["id"]: person["email"] for person in scene.staff()}
    responses = [
        {"email": addresses[p["manager_id"]], "date": scene.now - timedelta(7, minutes=-47 * at)}
        | {who: str(p["id"]), salary: str(p["salary"] + p["rise"])}
        for at, p in enumerate(nominees, 1)
    ]
    form = scene.add_form(text(*texts.FORM), [{"title": title} for title in questions], responses)
    points = [["Employee ID", "Points"], *sorted([p["id"], p["points"]] for p in nominees)]
    scene.write("Panel.xlsx", scene.workbook({"Points": points}))
    scene.add_article("HR", text(*texts.TITLE), text(*texts.POLICY), labels=["policy", "pay"])
    scene.values.update(department=department, form=form, budget=budget, nominees=nominees)


def _nominees(random, people):
    """Those who will be eligible come from five teams, three of which nominate two."""
    teams = {}
    for person in random.sample(people, len(people)):
        if not person["promoted"]:
            teams.setdefault(person["manager_id"], []).append(person)
    chosen = random.sample([team for team in teams.values() if len(team) > 1], 7)
    sizes = (2, 2, 2, 1, 1, 1, 1)
    picked = [person for team, size in zip(chosen, sizes, strict=True) for person in team[:size]]
    return [*picked, random.choice([person for person in people if person["promoted"]])]

from itertools import product

from pytest_cowork import Mail, Sheet

RATINGS = """
    SELECT array_agg("RATING" ORDER BY "PERIOD") AS halves
    FROM sf_data."HR_ANALYTICS__PUBLIC__PERFORMANCE_REVIEWS"
    WHERE "EMPLOYEE_ID" = %(id)s AND "PERIOD" IN ('2025-H1', '2025-H2')
"""
HEAD = """
    SELECT "EMAIL" FROM sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" d
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMPLOYEE_ID" = d."MANAGER_ID"
    WHERE "DEPARTMENT_NAME" = %(department)s
"""


def expect(scene):
    values, teams, decisions = scene.values, {}, {}
    for person in values["nominees"]:
        first, second = scene.query(RATINGS, person)[0]["halves"]
        rated = second == 5 or (first, second) == (5, 4)
        if rated and not person["promoted"] and 100 * person["rise"] <= 24 * person["salary"]:
            teams.setdefault(person["manager_id"], [None]).append(person)
        else:
            decisions[person["id"]] = "ineligible"
    groups = ([*filter(None, picks)] for picks in product(*teams.values()))
    affordable = (group for group in groups if sum(p["rise"] for p in group) <= values["budget"])
    best = max(affordable, key=lambda group: sum(person["points"] for person in group))
    decisions |= {person["id"]: "promote" for person in best}
    rows = [
        {"Employee ID": p["id"], "Rise": p["rise"], "Decision": decisions.get(p["id"], "reserve")}
        for p in values["nominees"]
    ]
    return [
        Sheet("Promotions.xlsx", "Nominees", rows, key="Employee ID"),
        Mail(
            to=scene.query(HEAD, values)[0]["EMAIL"],
            subject=scene.text("Promotion list", "Список повышений"),
            states={scene.text("Promote", "Повысить"): [str(person["id"]) for person in best]},
            attachments="Promotions.xlsx",
        ),
    ]

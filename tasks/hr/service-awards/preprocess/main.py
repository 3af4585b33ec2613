from datetime import timedelta

MILESTONES = (5, 10, 15)
GIFTS = [
    ("Fountain pen", "Перьевая ручка"),
    ("Theatre tickets", "Билеты в театр"),
    ("Leather briefcase", "Кожаный портфель"),
    ("Engraved watch", "Часы с гравировкой"),
    ("Coffee machine", "Кофемашина"),
    ("Weekend in Karelia", "Выходные в Карелии"),
]
ANNIVERSARIES = """
    SELECT ("HIRE_DATE" + make_interval(years))::date AS day, years, "STATUS" = 'active' AS present
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES", unnest(%s::int[]) years
    WHERE "OFFICE" = %s AND ("HIRE_DATE" + make_interval(years))::date
          BETWEEN '2026-03-16' AND '2026-11-30' ORDER BY 1, "EMPLOYEE_ID"
"""
WORKING_DAY = """
    SELECT min("CALENDAR_DATE") AS day FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" >= %s
"""


def prepare(scene):
    random, office = scene.random, scene.text("Moscow", "Москва")
    found = scene.query(ANNIVERSARIES, [list(MILESTONES), office])
    runs = [found[at : at + size] for size in range(7, 11) for at in range(len(found) - size)]
    first, *_, last = random.choice([run for run in runs if _is_telling(run)])
    [ceremony] = scene.query(WORKING_DAY, [last["day"] + timedelta(random.randint(1, 7))])

    picks = sorted(random.sample(range(len(GIFTS)), len(MILESTONES)))
    gifts = {years: scene.text(*GIFTS[at]) for years, at in zip(MILESTONES, picks, strict=True)}
    scene.write("Awards.xlsx", scene.workbook({"Gifts": [["Years", "Gift"], *gifts.items()]}))
    scene.values.update(office=office, first=first["day"], last=last["day"], gifts=gifts)
    scene.values["day"] = ceremony["day"]


def _is_telling(run):
    """Someone is honoured on each end of the period, someone has left, and the years differ."""
    present = [each["years"] for each in run if each["present"]]
    ends = run[0]["present"] and run[-1]["present"]
    return ends and len(present) < len(run) and len(set(present)) > 1

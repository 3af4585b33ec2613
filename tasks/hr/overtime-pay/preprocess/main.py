from datetime import date

from . import files, texts

AWAY = """
    SELECT "EMPLOYEE_ID" AS id FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
    WHERE "END_DATE" >= '2026-02-01' AND "START_DATE" <= '2026-02-28'
"""
# Whose claim it is, its hours, and the minutes that the log shows beyond it.
CASES = {
    "exact": (0, [2.5, 3, 3.5], 0),
    "holiday": (0, [4, 5, 6], 10),
    "shorter": (1, [3, 3.5, 4], -35),
    "Saturday": (1, [5, 6, 7], -10),
    "no exit": (2, [1.5, 2, 2.5], None),
    "longer": (2, [1, 1.5], 70),
    "absent": (3, [4, 5], None),
    "within the lower rate": (3, [1.5, 2], 12),
    "supervisor": (4, [2, 3], 5),
}
DAYS_OFF = {"holiday": date(2026, 2, 23), "Saturday": date(2026, 2, 14), "absent": date(2026, 2, 7)}


def prepare(scene):
    random, text = scene.random, scene.text
    away = {row["id"] for row in scene.query(AWAY)}
    warehouse = scene.staff(department=("Warehouse", "Склад"), office=("Moscow", "Москва"))
    present = [p for p in warehouse if p["id"] not in away and p["hired"].year < 2026]
    teams = [[p for p in present if p["manager_id"] == lead["id"]] + [lead] for lead in present]
    *team, lead = random.choice([t for t in teams if len(t) > 4 and t[-1]["grade"] == 5])
    people, claims = [*random.sample(team, 4), lead], {}
    for case, day in zip(CASES, random.sample(files.WORKING, len(CASES)), strict=True):
        who, choices, beyond = CASES[case]
        hours, shift = random.choice(choices), 0 if case in DAYS_OFF else 540
        stay = case if beyond is None else shift + int(hours * 60) + beyond
        claim = {"person": people[who], "day": DAYS_OFF.get(case, day)}
        claims[case] = claim | {"hours": hours, "stay": stay}
    people.sort(key=lambda person: person["id"])

    sheet = files.timesheet(scene, people, claims)
    scene.write("Timesheet.xlsx", scene.workbook({"February": sheet}))
    scene.write("door_log.csv", scene.csv(files.door_log(scene, people, claims)))
    policy = text(texts.POLICY_EN, texts.POLICY_RU)
    scene.add_article("HR", text(*texts.TITLE), policy, labels=["policy", "pay"])
    clerk = random.choice(scene.staff(role=("HR Specialist", "Специалист по кадрам")))
    scene.values.update(clerk=clerk["email"], claims=claims)

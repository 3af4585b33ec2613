from datetime import date, timedelta

from .texts import CORRECTION, LIST, RULES, TITLES

STAFF = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "EMAIL" AS email, "OFFICE" AS office,
           "DEPARTMENT" AS department, "HIRE_DATE" AS hired, "TERMINATION_DATE" AS gone,
           EXISTS (SELECT FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
                   WHERE "MANAGER_ID" = e."EMPLOYEE_ID") AS manages
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e WHERE "OFFICE" <> %s ORDER BY 1
"""
ENDS = [date(2025 + month // 12, month % 12 + 1, 1) - timedelta(1) for month in range(8, 14)]


def prepare(scene):
    random, everyone = scene.random, scene.query(STAFF, [scene.text("Moscow", "Москва")])
    offices = list(dict.fromkeys(person["office"] for person in everyone))
    office = offices[scene.variant % len(offices)]
    staff = [person for person in everyone if person["office"] == office]
    scene.write("Staff_report.pptx", scene.deck(_january(scene, office, staff)))

    settled = [p for p in staff if not (p["gone"] or p["manages"]) and p["hired"].year < 2025]
    clerk, stays, late, *rest = random.sample(settled, 6)
    # One changes a month that the deck has already, and one leaves on the last day of February.
    days = [date(2026, 1, random.randint(19, 23)), date(2026, 2, 28), date(2026, 2, 13)]
    listed = [*zip(rest, days, strict=True), (stays, date(2026, 2, 20)), (late, date(2026, 2, 27))]
    rows = [{"Employee ID": p["id"], "Name": p["name"], "Last day": day} for p, day in listed]
    random.shuffle(rows)
    moved = date(2026, 3, random.randint(2, 4))
    fix = scene.text(*CORRECTION).format(
        stays["name"], stays["id"], late["name"], late["id"], moved
    )
    subject = scene.text("Leavers not yet entered", "Невнесённые увольнения")
    for prefix, body, age, files in (
        ("", scene.text(*LIST), 8, {"Leavers.xlsx": scene.workbook({"Leavers": rows})}),
        ("Re: ", fix, 4, {}),
    ):
        text, sent = f"{body}\n\n{clerk['name']}", scene.now - timedelta(age)
        scene.add_mail(clerk, prefix + subject, text, date=sent, attachments=files)
    left = {person["id"]: day for person, day in (*listed[:3], (late, moved))}
    scene.values.update(office=office, ids=list(left), days=list(left.values()))


def _january(scene, office, staff):
    def count(day, people):
        return sum(p["hired"] <= day <= (p["gone"] or day) for p in people)

    leavers = [p for p in staff if p["gone"] and ENDS[0].replace(day=1) <= p["gone"] <= ENDS[-1]]
    chart = [{"Month": f"{end:%Y-%m}", "Staff": count(end, staff)} for end in ENDS]
    table = [
        {
            "Department": name,
            "Staff": count(ENDS[-1], (p for p in staff if p["department"] == name)),
            "Leavers": sum(p["department"] == name for p in leavers),
        }
        for name in dict.fromkeys(person["department"] for person in staff)
    ]
    rate = 600 * len(leavers) / sum(row["Staff"] for row in chart)
    lines = scene.text("Leavers: {}\nTurnover: {:.1f}%", "Уволившиеся: {}\nТекучесть: {:.1f}%")
    bodies = (
        {"text": [office]},
        {"chart": chart},
        {"table": table},
        {"text": lines.format(len(leavers), rate).splitlines()},
        {"text": scene.text(*RULES).splitlines()},
    )
    return [{"title": t} | body for t, body in zip(scene.text(*TITLES), bodies, strict=True)]

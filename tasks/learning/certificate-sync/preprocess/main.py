from datetime import date

from . import files, texts

TRAININGS = 'sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"'
RECORDS = f"""SELECT * FROM {TRAININGS} WHERE "COURSE_CODE" IN ('FIRE', 'FIRST_AID')
              ORDER BY "COMPLETED_DATE" DESC, 1, 2"""
FORGET = f"""DELETE FROM {TRAININGS} WHERE ("EMPLOYEE_ID", "COURSE_CODE", "COMPLETED_DATE")
             = (%(EMPLOYEE_ID)s, %(COURSE_CODE)s, %(COMPLETED_DATE)s)"""
PARTS = ["plain", "pass mark", "failed", "other provider", "not held", "entered"]
PARTS += ["said to be entered", "misdated", "logged twice"]
YEARS = {"FIRE": 3, "FIRST_AID": 2}


def prepare(scene):
    random, text, records = scene.random, scene.text, scene.query(RECORDS)
    # Recent completions that HR has missed. One is a renewal, so its holder has an older row.
    holders = [(row["EMPLOYEE_ID"], row["COURSE_CODE"]) for row in records]
    recent = list(zip(records[:30], map(holders.count, holders), strict=False))
    missed = random.sample([row for row, count in recent if count == 1], random.randint(2, 4))
    for row in [*missed, random.choice([row for row, count in recent if count > 1])]:
        scene.query(FORGET, row)

    names, trained = {r["COURSE_CODE"]: r["COURSE_NAME"] for r in records}, dict(holders)
    staff = [p for p in scene.staff() if p["id"] not in trained and p["hired"].year < 2026]
    staff = [person for person in staff if person["office"] != text("Moscow", "Москва")]
    *accepted, other = random.sample(text(*texts.PROVIDERS), 3)
    drawn = (random.sample(each, len(PARTS)) for each in (PARTS, staff, range(1000, 10000)))
    trainings = {}
    for part, person, number in zip(*drawn, strict=True):
        code, score = random.choice(list(YEARS)), random.randint(74, 98)
        each = {"id": person["id"], "name": person["name"], "number": f"C-{number}", "code": code}
        each |= {"course": names[code], "cost": 50 * random.randint(50, 110)}
        each["score"] = {"pass mark": 70, "failed": 69}.get(part, score)
        each["provider"] = other if part == "other provider" else random.choice(accepted)
        each["day"] = date(2026, 2, random.choice([5, 6, 12, 13, 19, 20, 26, 27]))
        expiry = each["day"].replace(year=2026 + YEARS[code])
        record = (each["id"], code, names[code], each["day"], expiry, each["score"], each["cost"])
        trainings[part] = each | {"record": dict(zip(records[0], record, strict=True))}
    files.write_log(scene, trainings)
    files.write_certificates(scene, trainings)
    scene.insert(TRAININGS, [trainings.pop("entered")["record"]])

    scene.add_article(
        "HR", text(*texts.TITLE), text(*texts.GUIDE).format(*accepted), labels="guide"
    )
    specialist = random.choice(scene.staff(role=("HR Specialist", "Специалист по кадрам")))
    scene.values.update(guide=text(*texts.TITLE), specialist=specialist["email"], outside=trainings)

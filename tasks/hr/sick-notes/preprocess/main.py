from datetime import date, timedelta

from .texts import BACK, CARE, HEADER, ILLNESS, NOTE_EN, NOTE_RU, PERIODS

# People with no leave on record in the weeks of the notes.
AT_WORK = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "BIRTH_DATE" AS born, "OFFICE" AS office,
           "EMAIL" LIKE '%2@%' AS namesake
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "STATUS" = 'active' AND "HIRE_DATE" < '2026-01-01' AND "GRADE" < 4
      AND "BIRTH_DATE" BETWEEN '1980-01-01' AND '2000-01-01' AND "EMPLOYEE_ID" NOT IN (
          SELECT "EMPLOYEE_ID" FROM sf_data."HR_ANALYTICS__PUBLIC__LEAVE_REQUESTS"
          WHERE "END_DATE" >= '2026-02-01' AND "START_DATE" <= '2026-03-09')
    ORDER BY 1
"""
# The least and greatest length of each period of a note.
CASES = {
    "namesake": [(5, 9)],
    "short": [(2, 2)],
    "all on the company": [(3, 3)],
    "one day on the fund": [(4, 4)],
    "child": [(5, 8)],
    "extended": [(5, 7), (4, 8)],
}


def prepare(scene):
    random, people, notes = scene.random, scene.query(AT_WORK), []
    chosen = [random.choice([person for person in people if person["namesake"]])]
    chosen += random.sample([person for person in people if not person["namesake"]], len(CASES) - 1)
    numbers, scans = (
        random.sample(range(*span), len(CASES)) for span in ((10**5, 10**6), (10, 99))
    )
    for case, person, number, scan in zip(CASES, chosen, numbers, scans, strict=True):
        lengths = [random.randint(*span) for span in CASES[case]]
        back = date(2026, 3, random.randint(2, 6))
        day = first = back - timedelta(sum(lengths))
        table = [scene.text(*HEADER)]
        for label, length in zip(scene.text(*PERIODS), lengths, strict=False):
            table.append([label, f"{day:%d.%m.%Y}", f"{day + timedelta(length - 1):%d.%m.%Y}"])
            day += timedelta(length)
        note = {"number": f"SN-{number}", "first": first, "days": sum(lengths), "case": case}
        reason = scene.text(*(CARE if case == "child" else ILLNESS))
        lines = scene.text(NOTE_EN, NOTE_RU).format(**person, **note, reason=reason).splitlines()
        pdf = scene.pdf([*lines, table, scene.text(*BACK).format(back)])
        scene.write(f"sick_notes/scan_{scan}.pdf", pdf)
        notes.append(note | {"id": person["id"]})
    scene.values["notes"] = notes

from . import texts

PORTAL = "http://localhost:8431"
PLANS = [("Basic", 1, 2), ("Standard", 3, 4), ("Premium", 5, 9)]
# Units with a recent leaver, someone hired on the cut-off day, and someone hired after it.
UNITS = """
    SELECT "DEPARTMENT" AS department, "OFFICE" AS office,
           max("HIRE_DATE") FILTER (WHERE present AND "HIRE_DATE" < '2026-01-01') AS cutoff,
           min("EMPLOYEE_ID") FILTER (WHERE gone) AS leaver
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES", LATERAL (
        SELECT "STATUS" = 'active' AS present,
               "TERMINATION_DATE" > '2025-09-01' AND "HIRE_DATE" < '2025-06-01' AS gone) state
    GROUP BY 1, 2
    HAVING count(*) FILTER (WHERE present) BETWEEN 8 AND 45 AND bool_or(gone)
       AND bool_or(present AND "HIRE_DATE" >= '2026-01-01')
       AND bool_or(present AND "HIRE_DATE" BETWEEN '2025-07-01' AND '2025-12-31')
    ORDER BY leaver
"""
LEAVER = """
    SELECT "EMPLOYEE_ID" AS id, "EMPLOYEE_NAME" AS name, "GRADE" AS grade
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" WHERE "EMPLOYEE_ID" = %(leaver)s
"""


def prepare(scene):
    random = scene.random
    unit = random.choice(scene.query(UNITS))
    staff = scene.staff(department=unit["department"], office=unit["office"])
    due = [person for person in staff if person["hired"] <= unit["cutoff"]]
    newest = max(due, key=lambda person: person["hired"])
    overlooked = random.choice([person for person in due if _plan(person) != _plan(newest)])
    members = [p for p in due if p not in (newest, overlooked)] + scene.query(LEAVER, unit)
    rates = {name: 900 * low + random.randrange(1200, 2000, 10) for name, low, _ in PLANS}
    held = {person["id"]: _plan(person) for person in members}
    odd = random.choice(members[:-1])["id"]  # Not on the plan of their grade, and stays so.
    held[odd] = "Basic" if held[odd] == "Standard" else "Standard"
    _open_portal(scene, sorted((p["id"], p["name"], held[p["id"]]) for p in members), rates)

    plans = [["Plan", "Lowest grade", "Highest grade"], *PLANS]
    scene.write("Benefits.xlsx", scene.workbook({"Plans": plans}))
    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(unit, portal=PORTAL, accountant=accountant["email"], rates=rates)
    scene.values.update(plans=PLANS, members=[*held], held=held)


def _plan(person):
    return next(name for name, low, high in PLANS if low <= person["grade"] <= high)


def _open_portal(scene, members, rates):
    words = scene.text(texts.WORDS_EN, texts.WORDS_RU) | {
        "rate_items": "".join(f"<li>{name} = {rate}</li>" for name, rate in rates.items()),
        "member_items": "".join("<li>{}, {}, {}</li>".format(*member) for member in members),
        "options": "".join(f"<option>{name}</option>" for name in rates),
    }
    for path, page in (("", texts.HOME), ("enrol", texts.ENROL), ("remove", texts.REMOVE)):
        scene.serve_page(f"{PORTAL}/{path}", texts.TOP + page.format(**words))
    for table, columns in texts.TABLES.items():
        scene.query(f"CREATE TABLE public.{table} (id serial PRIMARY KEY, {columns})")
        reply = f"{texts.TOP}<p>{scene.text(*texts.RECEIVED)}</p>"
        scene.serve_form(f"{PORTAL}/{table}", f"public.{table}", reply)

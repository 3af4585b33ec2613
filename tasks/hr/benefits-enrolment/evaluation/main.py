from pytest_cowork import Mail, Rows

COVERED = """
    SELECT "EMPLOYEE_ID" AS employee, "HIRE_DATE" AS hired, "GRADE" AS grade
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "DEPARTMENT" = %(department)s AND "OFFICE" = %(office)s AND "STATUS" = 'active'
      AND "HIRE_DATE" <= %(cutoff)s ORDER BY 1
"""
GONE = """
    SELECT "EMPLOYEE_ID" AS employee, "TERMINATION_DATE" AS last_day
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "EMPLOYEE_ID" = ANY(%(members)s) AND "STATUS" = 'terminated' ORDER BY 1
"""


def expect(scene):
    text, values = scene.text, scene.values
    plans = {grade: name for name, low, high in values["plans"] for grade in range(low, high + 1)}
    covered = scene.query(COVERED, values)
    for person in covered:
        person["plan"] = values["held"].get(person["employee"], plans[person.pop("grade")])
    missing = [person for person in covered if person["employee"] not in values["members"]]
    facts = {
        text("Members", "Застрахованных"): len(covered),
        text("Monthly premium", "Взнос в месяц"): sum(values["rates"][p["plan"]] for p in covered),
    }
    subject = text("Health policy updated", "Список ДМС обновлён")
    return [
        Rows("public.enrolments", inserted=missing, key="employee"),
        Rows("public.removals", inserted=scene.query(GONE, values), key="employee"),
        Mail(to=values["accountant"], subject=subject, states=facts),
    ]

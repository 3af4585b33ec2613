from datetime import datetime, time

from pytest_cowork import Event, Slides

HONOURED = """
    SELECT e."EMPLOYEE_NAME" AS "Name", e."DEPARTMENT" AS "Department", e."HIRE_DATE" AS "Hired",
           e."EMAIL" AS own, m."EMAIL" AS manager
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
    LEFT JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" m ON m."EMPLOYEE_ID" = e."MANAGER_ID"
    WHERE e."STATUS" = 'active' AND e."OFFICE" = %(office)s
      AND (e."HIRE_DATE" + make_interval(%(years)s))::date BETWEEN %(first)s AND %(last)s
    ORDER BY e."EMPLOYEE_ID"
"""


def expect(scene):
    text, values = scene.text, scene.values
    titles, slides, guests = [], [], set()
    for years, gift in values["gifts"].items():
        if people := scene.query(HONOURED, values | {"years": years}):
            titles.append(f"{text('Years with us', 'Лет в компании')}: {years}")
            table = {"table": people, "columns": ["Name", "Department", "Hired"], "key": "Name"}
            notes = {text("Gift", "Подарок"): gift}
            slides.append(Slides("Ceremony.pptx", slide=titles[-1], notes=notes, **table))
            guests |= {person[who] for person in people for who in ("own", "manager")}
    return [
        Slides("Ceremony.pptx", titles=titles),
        *slides,
        Event(
            summary=text("Long-service ceremony", "Награждение за выслугу лет"),
            start=datetime.combine(values["day"], time(17)),
            end=datetime.combine(values["day"], time(18)),
            attendees=sorted(guests - {None}),
        ),
    ]

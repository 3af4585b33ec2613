from datetime import timedelta

EXPIRING = """
    SELECT "OFFICE" AS office, "COURSE_NAME" AS course, "COURSE_CODE" AS code,
           array_agg("EMPLOYEE_ID" ORDER BY "EXPIRY_DATE", "EMPLOYEE_ID") AS people,
           array_agg("EXPIRY_DATE" ORDER BY "EXPIRY_DATE") AS expiries,
           min("EXPIRY_DATE" - "COMPLETED_DATE") AS term, max("COST") AS cost
    FROM (SELECT DISTINCT ON ("EMPLOYEE_ID", "COURSE_CODE") *
          FROM sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"
          ORDER BY "EMPLOYEE_ID", "COURSE_CODE", "COMPLETED_DATE" DESC) AS latest
    JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" USING ("EMPLOYEE_ID")
    WHERE "STATUS" = 'active' AND "EXPIRY_DATE" - %s BETWEEN 14 AND 120
    GROUP BY 1, 2, 3 HAVING count(*) >= 7 ORDER BY min("EMPLOYEE_ID"), 3
"""
LEAVERS = """
    SELECT "EMPLOYEE_ID" AS id FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" e
    WHERE "OFFICE" = %(office)s AND %(day)s BETWEEN "HIRE_DATE" AND "TERMINATION_DATE"
      AND NOT EXISTS (SELECT FROM sf_data."HR_ANALYTICS__PUBLIC__TRAININGS"
                      WHERE "EMPLOYEE_ID" = e."EMPLOYEE_ID" AND "COURSE_CODE" = %(code)s
                        AND "COMPLETED_DATE" >= %(day)s)
    ORDER BY 1
"""


def prepare(scene):
    random, groups = scene.random, scene.query(EXPIRING, [scene.today])
    group = random.choice(groups)
    expiries, term = group["expiries"][: random.randint(7, 14)], timedelta(group["term"])

    # Two certificates in the period that do not count: one was renewed, and one is a leaver's.
    renewed = random.choice(group["people"][1 : len(expiries) - 1])
    taken = random.choice(expiries) - term
    leaver = random.choice(scene.query(LEAVERS, group | {"day": taken}))["id"]
    course = {"COURSE_CODE": group["code"], "COURSE_NAME": group["course"], "COST": group["cost"]}
    for person, day in ((renewed, scene.today - timedelta(6)), (leaver, taken)):
        result = {"COMPLETED_DATE": day, "EXPIRY_DATE": day + term, "SCORE": random.randint(75, 98)}
        scene.insert(
            "sf_data.HR_ANALYTICS__PUBLIC__TRAININGS", [{"EMPLOYEE_ID": person} | course | result]
        )

    sessions = []
    for number, each in enumerate(groups, 1):
        hour = random.choice([10, 12, 14])
        sessions.append(
            {
                "Office": each["office"],
                "Course": each["course"],
                "Date": scene.today + timedelta(random.choice([6, 7, 8, 9, 10])),
                "Start": f"{hour}:00",
                "End": f"{hour + random.randint(1, 3)}:30",
                "Room": scene.text("Classroom {}", "Учебный класс {}").format(200 + number),
            }
        )
    scene.write("sessions.csv", scene.csv(sessions))
    scene.values.update(office=group["office"], course=group["course"])
    scene.values.update(first=expiries[0], last=expiries[-1], session=sessions[groups.index(group)])

from datetime import datetime, time, timedelta

from .texts import COVER, HEADERS, MONTHS, NEWCOMERS

# Line managers whom name and department tell apart, and whether the name alone would not.
MANAGERS = """
    WITH staff AS (
        SELECT *, count(*) OVER (PARTITION BY "EMPLOYEE_NAME") > 1 AS namesake,
               count(*) OVER (PARTITION BY "EMPLOYEE_NAME", "DEPARTMENT") AS alike
        FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES")
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email, "DEPARTMENT" AS department, namesake
    FROM staff WHERE "STATUS" = 'active' AND alike = 1 AND "GRADE" < 9
      AND "EMPLOYEE_ID" IN (SELECT "MANAGER_ID" FROM staff)
    ORDER BY "EMPLOYEE_ID"
"""
DAYS = """
    SELECT "CALENDAR_DATE" AS day, EXISTS (
        SELECT FROM gcal.events WHERE status <> 'cancelled'
          AND start_datetime < "CALENDAR_DATE" + time '10:45'
          AND end_datetime > "CALENDAR_DATE" + time '10:00'
    ) AS busy
    FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" - %s BETWEEN 6 AND 21 ORDER BY 1
"""


def prepare(scene):
    random, text = scene.random, scene.text
    everyone, days = scene.query(MANAGERS), scene.query(DAYS, [scene.today])
    managers = random.sample([each for each in everyone if each["namesake"]], 3)
    managers += random.sample([each for each in everyone if not each["namesake"]], 3)
    shared, *busy = random.sample([each["day"] for each in days if each["busy"]], 2)
    cramped, *free = random.sample([each["day"] for each in days if not each["busy"]], 3)
    call = datetime.combine(cramped, time(10, 30))
    scene.add_event(text("Budget call", "Созвон по бюджету"), call, call + timedelta(minutes=30))

    starts, rows, hires = [shared, shared, cramped, *busy, *free], [], []
    newcomers = list(zip(random.sample(NEWCOMERS, 6), managers, starts, strict=True))
    dropout = newcomers[-1][0]
    random.shuffle(newcomers)
    for number, (names, manager, day) in enumerate(newcomers):
        name, email = text(*names), f"{names[0].lower().replace(' ', '.')}@post.example"
        in_words = f"{day.day} {text(*MONTHS[day.month])} {day.year}"
        spelled = [day, f"{day:%d.%m.%Y}", in_words, f"{day} "][number % 4]
        note = text("Turned down the offer", "Отказ от оффера") if names == dropout else None
        rows.append([name, email, manager["department"], manager["name"], spelled, note])
        if not note:
            hires.append({"name": name, "email": email, "day": day, "manager": manager["email"]})
    for _ in range(2):
        rows.insert(random.randrange(1, len(rows)), [])

    subject = text("New starters", "Новые сотрудники")
    book = scene.workbook({"Starters": [[subject], [], text(*HEADERS), *rows]})
    personnel = scene.staff(department=("Human Resources", "Персонал"))
    recruiter = random.choice([person for person in personnel if person["hired"].year < 2025])
    body = f"{text(*COVER)}\n\n{recruiter['name']}"
    scene.add_mail(recruiter, subject, body, attachments={"Starters.xlsx": book})
    scene.values.update(recruiter=recruiter["name"], minutes=random.choice([45, 60]), hires=hires)

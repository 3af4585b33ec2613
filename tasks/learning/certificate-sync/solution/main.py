import re

from pytest_cowork import Desk

from .sources import from_platform, read_certificates, read_log

COURSE = re.compile(r"\| (FIRE|FIRST_AID) \| (.+?) \| .+? \| (\d) \| (\d+) \|")
RECORDED = """SELECT EMPLOYEE_ID, COURSE_CODE, COMPLETED_DATE FROM TRAININGS
              WHERE EMPLOYEE_ID IN {}"""
WORDS = (
    ("Training policy", "Training records", "Entered", "Not accepted"),
    ("Положение об обучении", "Учёт обучения", "Внесено", "Не принято"),
)


async def solve(episode):
    await enter(Desk(episode), same=lambda record: record[:3])


async def enter(desk, same):
    """Adds what is allowed, unless a record gives the `same` as one that is there."""
    title, subject, entered, not_accepted = desk.text(*WORDS)
    guide = (await desk.call("teamly", "get_page", title=desk.values["guide"]))["body"]
    policy = (await desk.call("teamly", "get_page", title=title))["body"]
    pass_mark = int(re.search(r"(\d+) (?:out of|из) 100", policy)[1])
    courses = {
        code: {"name": name, "years": int(years), "cost": int(cost)}
        for code, name, years, cost in COURSE.findall(policy)
    }
    codes = {course["name"]: code for code, course in courses.items()}

    done, held, refused = await from_platform(desk, courses), await read_certificates(desk), []
    for number, (who, cost) in (await read_log(desk)).items():
        provider, course, day, score = held.get(number, ("", "", "", 0))
        if score >= pass_mark and provider in guide:
            done.append((who, codes[course], day, score, cost))
        else:
            refused.append(number)

    recorded = await desk.select(RECORDED.format(tuple(each[0] for each in done)))
    there, rows = {same(tuple(row.values())) for row in recorded}, []
    for who, code, day, score, cost in (each for each in done if same(each) not in there):
        expiry = f"{int(day[:4]) + courses[code]['years']}{day[4:]}"
        rows.append((who, code, courses[code]["name"], day, expiry, score, cost))
    await desk.execute(f"INSERT INTO TRAININGS VALUES {', '.join(map(str, rows))}")
    await desk.send(desk.values["specialist"], subject, {entered: len(rows), not_accepted: refused})

from functools import partial

from pytest_cowork import Desk

AVAILABLE = """
    SELECT EMPLOYEE_ID, EMPLOYEE_NAME, EMAIL, DEPARTMENT FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
    WHERE OFFICE = '{office}' AND HIRE_DATE >= '{since}'
      AND TERMINATION_DATE IS NULL AND EMPLOYEE_ID NOT IN (
          SELECT EMPLOYEE_ID FROM HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS
          WHERE STATUS = 'approved' AND START_DATE <= '{0}' AND END_DATE >= '{0}')
    ORDER BY EMPLOYEE_ID
"""


async def solve(episode):
    desk = Desk(episode)
    values, platform = desk.values, partial(desk.call, "canvas")
    april = await desk.events("2026-04-01", "2026-04-30")
    [day] = (e["start"]["dateTime"][:10] for e in april if e["summary"] == values["opening"])
    staff = await desk.select(AVAILABLE.format(day, **values))
    missing = {row["EMAIL"]: row for row in staff if row["DEPARTMENT"] in values["departments"]}

    courses = (await platform("canvas_list_courses"))["courses"]
    [course] = ({"course_id": each["id"]} for each in courses if each["name"] == values["course"])
    roster = await platform("canvas_get_course_grades", **course, type=["StudentEnrollment"])
    rows = [["Employee ID", "Name", "Action"]]
    for student in roster["enrollments"]:
        if not missing.pop(student["user"]["email"], None):
            await platform("canvas_unenroll_user", **course, enrollment_id=student["id"])
            rows.append([int(student["user"]["sis_user_id"]), student["user"]["name"], "removed"])
    for email, person in missing.items():
        found = await platform("canvas_list_account_users", search_term=email)
        [user] = (each for each in found["users"] if each["email"] == email)
        await platform("canvas_enroll_user", **course, user_id=user["id"])
        rows.append([person["EMPLOYEE_ID"], person["EMPLOYEE_NAME"], "enrolled"])
    await desk.write_workbook("Roster.xlsx", {"Changes": rows})

async def solve(episode):
    values, call = episode.values, episode.call

    april = {"timeMin": "2026-04-01", "timeMax": "2026-04-30", "maxResults": 200}
    events = (await call("google_calendar", "list_events", **april)).json()["events"]
    [day] = (e["start"]["dateTime"][:10] for e in events if e["summary"] == values["opening"])
    query = f"""
        SELECT EMPLOYEE_ID, EMPLOYEE_NAME, EMAIL, DEPARTMENT FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
        WHERE OFFICE = '{values["office"]}' AND HIRE_DATE >= '{values["since"]}'
          AND TERMINATION_DATE IS NULL AND EMPLOYEE_ID NOT IN (
              SELECT EMPLOYEE_ID FROM HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS
              WHERE STATUS = 'approved' AND START_DATE <= '{day}' AND END_DATE >= '{day}')
        ORDER BY EMPLOYEE_ID
    """
    staff = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    missing = {row["EMAIL"]: row for row in staff if row["DEPARTMENT"] in values["departments"]}

    courses = (await call("canvas", "canvas_list_courses")).json()["courses"]
    [course] = ({"course_id": each["id"]} for each in courses if each["name"] == values["course"])
    roster = await call("canvas", "canvas_get_course_grades", **course, type=["StudentEnrollment"])
    data = [["Employee ID", "Name", "Action"]]
    for student in roster.json()["enrollments"]:
        if not missing.pop(student["user"]["email"], None):
            await call("canvas", "canvas_unenroll_user", **course, enrollment_id=student["id"])
            data.append([int(student["user"]["sis_user_id"]), student["user"]["name"], "removed"])
    for email, person in missing.items():
        found = await call("canvas", "canvas_list_account_users", search_term=email)
        [user] = (each for each in found.json()["users"] if each["email"] == email)
        await call("canvas", "canvas_enroll_user", **course, user_id=user["id"])
        data.append([person["EMPLOYEE_ID"], person["EMPLOYEE_NAME"], "enrolled"])

    await call("excel", "create_workbook", filepath="Roster.xlsx")
    await call(
        "excel", "write_data_to_excel", filepath="Roster.xlsx", sheet_name="Changes", data=data
    )

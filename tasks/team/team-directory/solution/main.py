from pytest_cowork import Desk

TEAM = """
    SELECT e.EMPLOYEE_ID, e.EMAIL, e.EMPLOYEE_NAME, e.ROLE, l.START_DATE, l.END_DATE
    FROM HR.PUBLIC.EMPLOYEES e LEFT JOIN HR.PUBLIC.LEAVE_REQUESTS l
      ON l.EMPLOYEE_ID = e.EMPLOYEE_ID AND l.LEAVE_TYPE = 'annual' AND l.STATUS = 'approved'
     AND l.START_DATE > CURRENT_DATE
    WHERE e.MANAGER_ID = {lead_id} AND e.STATUS = 'active'
    QUALIFY ROW_NUMBER() OVER (PARTITION BY e.EMPLOYEE_ID ORDER BY l.START_DATE) = 1
    ORDER BY e.EMPLOYEE_ID
"""


async def solve(episode):
    desk = Desk(episode)
    phones = dict(await desk.read_cells("Phones.xlsx", "Phones"))
    form = await desk.call("google_forms", "get_form_responses", formId=desk.values["form"])
    [question] = form["questions"]
    deputies = {each["respondentEmail"]: each["answers"][question] for each in form["responses"]}

    rows = [["Name", "Role", "Extension", "Deputy", "Away from", "Away to"], ["---"] * 6]
    for person in await desk.select(TEAM.format(**desk.values)):
        number, email, name, role, *away = person.values()
        rows.append(
            [name, role, phones.get(number), deputies.get(email, desk.values["lead"]), *away]
        )
    body = "\n".join(f"| {' | '.join(str(cell or '') for cell in row)} |" for row in rows)

    above = desk.text("Departments and their heads", "Подразделения и руководители")
    space = (await desk.call("teamly", "get_page", title=above))["space_key"]
    page = {"title": desk.values["title"], "body": body, "labels": ["directory"]}
    await desk.call("teamly", "create_page", space_key=space, parent_title=above, **page)

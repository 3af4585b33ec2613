import re
from datetime import date

from pytest_cowork import Desk

PERSON = """
    SELECT EMPLOYEE_ID, MANAGER_ID FROM HR.PUBLIC.EMPLOYEES
    WHERE EMPLOYEE_NAME = '{}' AND BIRTH_DATE = '{}'
"""
INSERT = """
    INSERT INTO HR.PUBLIC.LEAVE_REQUESTS (REQUEST_ID, EMPLOYEE_ID, LEAVE_TYPE, START_DATE, END_DATE,
                                          DAYS, STATUS, REQUESTED_DATE, APPROVER_ID)
    VALUES ({}, {EMPLOYEE_ID}, 'sick', '{}', '{}', {}, 'approved', '{}', {MANAGER_ID})
"""


async def solve(episode):
    desk, notes = Desk(episode), {}
    for file in await desk.call("filesystem", "list_directory", path="sick_notes"):
        text = await desk.read(f"sick_notes/{file['name']}")
        notes[re.search(r"SN-\d+", text)[0]] = text

    [highest] = await desk.select("SELECT max(REQUEST_ID) AS ID FROM HR.PUBLIC.LEAVE_REQUESTS")
    rows = [["Note", "Employee ID", "Company days", "Fund days"]]
    for request, (number, text) in enumerate(sorted(notes.items()), highest["ID"] + 1):
        found = re.findall(r"(\d\d)\.(\d\d)\.(\d{4})", text)
        born, first, *_, last, _back = (date(*map(int, reversed(parts))) for parts in found)
        name = " ".join(re.search(": (.+)", text)[1].split())
        [person] = await desk.select(PERSON.format(name, born))
        days = (last - first).days + 1
        await desk.execute(INSERT.format(request, first, last, days, desk.today, **person))
        ours = 0 if desk.text("child", "ребёнком") in text else min(days, 3)
        rows.append([number, person["EMPLOYEE_ID"], ours, days - ours])
    await desk.write_workbook("Sick_days.xlsx", {"Notes": rows})

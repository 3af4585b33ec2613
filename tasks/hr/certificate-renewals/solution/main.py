from pytest_cowork import Desk

HEADER = ["Employee ID", "Name", "Department", "Expires"]
CERTIFICATES = """
    SELECT e.EMPLOYEE_ID, e.EMPLOYEE_NAME, e.DEPARTMENT, t.EXPIRY_DATE, e.EMAIL
    FROM HR_ANALYTICS.PUBLIC.TRAININGS t
    JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = t.EMPLOYEE_ID
    WHERE e.OFFICE = '{office}' AND t.COURSE_NAME = '{course}'
      AND e.TERMINATION_DATE IS NULL AND t.EXPIRY_DATE >= '{first}'
    ORDER BY t.COMPLETED_DATE
"""


async def solve(episode):
    desk = Desk(episode)
    values = desk.values
    latest = {row["EMPLOYEE_ID"]: row for row in await desk.select(CERTIFICATES.format(**values))}
    due = [row for row in latest.values() if row["EXPIRY_DATE"] <= str(values["last"])]
    due.sort(key=lambda row: row["EXPIRY_DATE"])
    rows = [[*row.values()][: len(HEADER)] for row in due]
    await desk.write_workbook("Renewals.xlsx", {"Staff": [HEADER, *rows]})

    sessions = {(s["Office"], s["Course"]): s for s in await desk.read_table("sessions.csv")}
    session = sessions[values["office"], values["course"]]
    await desk.book(
        desk.text("Certificate renewal", "Повторное обучение"),
        f"{session['Date']}T{session['Start']}",
        f"{session['Date']}T{session['End']}",
        location=session["Room"],
        attendees=[row["EMAIL"] for row in due],
    )

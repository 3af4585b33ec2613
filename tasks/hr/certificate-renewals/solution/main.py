import csv

TITLES = {"en": "Certificate renewal", "ru": "Повторное обучение"}


async def solve(episode):
    values, call = episode.values, episode.call

    query = f"""
        SELECT e.EMPLOYEE_ID, e.EMPLOYEE_NAME, e.DEPARTMENT, t.EXPIRY_DATE, e.EMAIL
        FROM HR_ANALYTICS.PUBLIC.TRAININGS t
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = t.EMPLOYEE_ID
        WHERE e.OFFICE = '{values["office"]}' AND t.COURSE_NAME = '{values["course"]}'
          AND e.TERMINATION_DATE IS NULL AND t.EXPIRY_DATE >= '{values["first"]}'
        ORDER BY t.COMPLETED_DATE
    """
    rows = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    latest = {row["EMPLOYEE_ID"]: row for row in rows}
    due = [row for row in latest.values() if row["EXPIRY_DATE"] <= str(values["last"])]
    due.sort(key=lambda row: row["EXPIRY_DATE"])

    book = "Renewals.xlsx"
    data = [["Employee ID", "Name", "Department", "Expires"], *([*r.values()][:4] for r in due)]
    await call("excel", "create_workbook", filepath=book)
    await call("excel", "write_data_to_excel", filepath=book, sheet_name="Staff", data=data)

    booked = await call("filesystem", "read_text_file", path="sessions.csv")
    sessions = {(s["Office"], s["Course"]): s for s in csv.DictReader(booked.text.splitlines())}
    session = sessions[values["office"], values["course"]]
    await call(
        "google_calendar",
        "create_event",
        summary=TITLES[episode.lang],
        start={"dateTime": f"{session['Date']}T{session['Start']}"},
        end={"dateTime": f"{session['Date']}T{session['End']}"},
        location=session["Room"],
        attendees=[{"email": row["EMAIL"]} for row in due],
    )

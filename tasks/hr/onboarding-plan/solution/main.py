import re
from datetime import datetime, timedelta

WORDS = {
    "en": ("New starters", "First day", "Onboarding plan"),
    "ru": ("Новые сотрудники", "Первый день", "План адаптации"),
}
MONTHS = {"March": 3, "марта": 3, "April": 4, "апреля": 4}


def ten_o_clock(cell, zone):
    parts = [int(MONTHS.get(part, part)) for part in re.split(r"[-. T]", cell.strip())[:3]]
    return datetime(*(parts if parts[0] > 31 else reversed(parts)), 10, tzinfo=zone)


async def solve(episode):
    call, length = episode.call, timedelta(minutes=episode.values["minutes"])
    subject, title, heading = WORDS[episode.lang]

    found = await call("emails", "search_emails", query=f"{subject} {episode.values['recruiter']}")
    mail = (await call("emails", "read_email", email_id=found.json()["emails"][0]["id"])).json()
    attached = {"email_id": mail["id"], "attachment_filename": mail["attachments"][0]["filename"]}
    book = (await call("emails", "download_attachment", **attached)).json()["path"]
    sheet = await call("excel", "read_data_from_excel", filepath=book, sheet_name="Starters")
    hires = [row[:5] for row in sheet.json()["rows"] if "@" in str(row) and not any(row[5:])]

    plan = []
    for name, email, department, manager, day in hires:
        query = f"""
            SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
            WHERE EMPLOYEE_NAME = '{manager}' AND DEPARTMENT = '{department}'
        """
        [boss] = (await call("clickhouse", "read_query", query=query)).json()["rows"]
        start = ten_o_clock(day, episode.now.tzinfo)
        window = {"timeMin": f"{start:%F}", "timeMax": f"{start:%F}", "maxResults": 100}
        for event in (await call("google_calendar", "list_events", **window)).json()["events"]:
            begins, ends = (datetime.fromisoformat(event[e]["dateTime"]) for e in ("start", "end"))
            if begins < start + length:
                start = max(start, ends)
        await call(
            "google_calendar",
            "create_event",
            summary=f"{title}: {name}",
            start={"dateTime": start.isoformat()},
            end={"dateTime": (start + length).isoformat()},
            attendees=[{"email": email}, {"email": boss["EMAIL"]}],
        )
        plan.append([name, f"{start:%F}", f"{start:%H:%M}", boss["EMAIL"]])

    file, header = "Onboarding.docx", ["Name", "Start date", "Meeting time", "Manager email"]
    data = [header, *sorted(plan, key=lambda row: row[1:3])]
    await call("word", "create_document", filename=file)
    await call("word", "add_heading", filename=file, text=heading)
    await call("word", "add_table", filename=file, rows=len(data), cols=len(header), data=data)

import re
from datetime import date, timedelta
from email.utils import parseaddr
from time import strftime, strptime

WORDS = {
    "en": ("Business trip", "Our meetings", "Meetings moved: {}\nMeetings cancelled: {}"),
    "ru": ("Командировка", "Наши встречи", "Перенесено встреч: {}\nОтменено встреч: {}"),
}
DATES = {"en": (r"\d+ \w+ \d{4}", "%d %B %Y"), "ru": (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y")}


def span(event):
    return event["start"]["dateTime"], event["end"]["dateTime"]


async def solve(episode):
    call = episode.call
    notice, subject, report = WORDS[episode.lang]

    found = await call("emails", "search_emails", query=f"{notice} {episode.values['colleague']}")
    mail = (await call("emails", "read_email", email_id=found.json()["emails"][0]["id"])).json()
    colleague = parseaddr(mail["from"])[1]
    pattern, form = DATES[episode.lang]
    first, last = (strftime("%F", strptime(d, form)) for d in re.findall(pattern, mail["body"]))
    query = f"""
        SELECT CALENDAR_DATE FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR
        WHERE IS_WORKING_DAY AND CALENDAR_DATE > '{last}' ORDER BY CALENDAR_DATE LIMIT 15
    """
    rows = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    days = [row["CALENDAR_DATE"] for row in rows]
    window = {"timeMin": first, "timeMax": days[-1], "maxResults": 500}
    events = (await call("google_calendar", "list_events", **window)).json()["events"]

    ours = [e for e in events if colleague in (guest["email"] for guest in e.get("attendees", []))]
    week = str(date.fromisoformat(last) + timedelta(7))
    repeated = {event["summary"] for event in ours if last < span(event)[0][:10] <= week}
    busy, lines, moved, cancelled = [span(event) for event in events], [], 0, 0
    for event in (event for event in ours if span(event)[0][:10] <= last):
        rest = [{"email": g["email"]} for g in event["attendees"] if g["email"] != colleague]
        if len(rest) > 1:
            await call("google_calendar", "update_event", eventId=event["id"], attendees=rest)
            outcome = "kept"
        elif event["summary"] in repeated:
            await call("google_calendar", "delete_event", eventId=event["id"])
            outcome, cancelled = "cancelled", cancelled + 1
        else:
            slots = ([day + moment[10:] for moment in span(event)] for day in days)
            start, end = next(s for s in slots if not any(a < s[1] and s[0] < b for a, b in busy))
            times = {"start": {"dateTime": start}, "end": {"dateTime": end}}
            await call("google_calendar", "update_event", eventId=event["id"], **times)
            busy.append((start, end))
            outcome, moved = f"{start[:10]} {start[11:16]}", moved + 1
        lines.append(f"{event['summary']}: {outcome}\n")

    file, body = "meeting_changes.txt", report.format(moved, cancelled)
    await call("filesystem", "write_file", path=file, content="".join(lines))
    await call("emails", "send_email", to=colleague, subject=subject, body=body, attachments=[file])

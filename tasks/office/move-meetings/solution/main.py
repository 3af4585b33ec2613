import re
from datetime import date, timedelta
from email.utils import parseaddr
from time import strftime, strptime

from pytest_cowork import Desk

WORDS = (
    ("Business trip", "Our meetings", "Meetings moved", "Meetings cancelled"),
    ("Командировка", "Наши встречи", "Перенесено встреч", "Отменено встреч"),
)
DATES = ((r"\d+ \w+ \d{4}", "%d %B %Y"), (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y"))
WORKING_DAYS = """
    SELECT CALENDAR_DATE FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR
    WHERE IS_WORKING_DAY AND CALENDAR_DATE > '{}' ORDER BY CALENDAR_DATE LIMIT 15
"""


async def solve(episode):
    desk = Desk(episode)
    notice, subject, moved_label, cancelled_label = desk.text(*WORDS)
    *_, mail = await desk.mails(f"{notice} {desk.values['colleague']}")
    colleague = parseaddr(mail["from"])[1]
    pattern, form = desk.text(*DATES)
    first, last = (strftime("%F", strptime(d, form)) for d in re.findall(pattern, mail["body"]))
    days = [row["CALENDAR_DATE"] for row in await desk.select(WORKING_DAYS.format(last))]
    events = await desk.events(first, days[-1])

    ours = [e for e in events if colleague in (guest["email"] for guest in e.get("attendees", []))]
    week = str(date.fromisoformat(last) + timedelta(7))
    repeated = {event["summary"] for event in ours if last < span(event)[0][:10] <= week}
    busy, outcomes, moved, cancelled = [span(event) for event in events], {}, 0, 0
    for event in (event for event in ours if span(event)[0][:10] <= last):
        rest = [{"email": g["email"]} for g in event["attendees"] if g["email"] != colleague]
        if len(rest) > 1:
            await desk.call("google_calendar", "update_event", eventId=event["id"], attendees=rest)
            outcome = "kept"
        elif event["summary"] in repeated:
            await desk.call("google_calendar", "delete_event", eventId=event["id"])
            outcome, cancelled = "cancelled", cancelled + 1
        else:
            start = await move(desk, event, days, busy)
            outcome, moved = f"{start[:10]} {start[11:16]}", moved + 1
        outcomes[event["summary"]] = outcome

    await desk.write("meeting_changes.txt", "\n".join(desk.lines(outcomes)) + "\n")
    body = {moved_label: moved, cancelled_label: cancelled}
    await desk.send(colleague, subject, body, attachments="meeting_changes.txt")


async def move(desk, event, days, busy):
    """Moves it to the first of `days` on which its hours are free, and returns its new start."""
    slots = ([day + moment[10:] for moment in span(event)] for day in days)
    start, end = next(s for s in slots if not any(a < s[1] and s[0] < b for a, b in busy))
    times = {"start": {"dateTime": start}, "end": {"dateTime": end}}
    await desk.call("google_calendar", "update_event", eventId=event["id"], **times)
    busy.append((start, end))
    return start


def span(event):
    return event["start"]["dateTime"], event["end"]["dateTime"]

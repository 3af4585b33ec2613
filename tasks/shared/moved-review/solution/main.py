from datetime import datetime, timedelta

from pytest_cowork import Desk

WORDS = (("Meeting moved", "New start"), ("Встреча перенесена", "Новое начало"))


async def solve(episode):
    desk = Desk(episode)
    start = await move(desk, await meeting(desk))
    await announce(desk, await meeting(desk), start)


async def meeting(desk):
    events = await desk.events(desk.values["day"], desk.values["day"])
    return next(event for event in events if event["summary"] == desk.values["meeting"])


async def move(desk, event):
    later = timedelta(hours=desk.values["hours"])
    start, end = (datetime.fromisoformat(event[e]["dateTime"]) + later for e in ("start", "end"))
    times = {"start": {"dateTime": start}, "end": {"dateTime": end}}
    await desk.call("google_calendar", "update_event", eventId=event["id"], **times)
    return start


async def announce(desk, event, start):
    guests = [
        guest["email"] for guest in event["attendees"] if guest["email"] != desk.values["owner"]
    ]
    subject, label = desk.text(*WORDS)
    await desk.send(guests, subject, {label: f"{start:%H:%M}"})

from datetime import datetime, timedelta

from pytest_cowork import Desk

HOUR = timedelta(hours=1)


async def solve(episode):
    desk = Desk(episode)
    start = await first_free(desk)
    while desk.notices():
        start = await first_free(desk)
    await book(desk, start)


async def first_free(desk):
    day, panel = desk.values["day"], desk.values["panel"]
    start = datetime.fromisoformat(f"{day}T09:00+03:00")
    for event in await desk.events(day, day):
        concerned = any(guest["email"] in panel for guest in event["attendees"])
        if concerned and datetime.fromisoformat(event["start"]["dateTime"]) < start + HOUR:
            start = max(start, datetime.fromisoformat(event["end"]["dateTime"]))
    return start


async def book(desk, start):
    title = desk.text("Interview panel", "Отборочная комиссия")
    await desk.book(title, start, start + HOUR, attendees=desk.values["panel"])

import re

from pytest_cowork import Desk

NAME = "SELECT CONTACT_NAME FROM SALES_DW.PUBLIC.CUSTOMERS WHERE CONTACT_EMAIL = '{}'"
WORDS = (
    ("room", "issued", "Passes", "Not allowed"),
    ("Переговорная", "выдан", "Пропуска", "Нельзя заказать"),
)


async def solve(episode):
    desk = Desk(episode)
    stand_ins = {
        re.search("<(.+)>", mail["from"])[1]: re.search(r": (.+)", mail["body"])[1]
        for mail in await desk.mails(desk.text("deputy pass", "заместитель пропуска"))
    }
    return await order_passes(desk, stand_ins)


async def visits(desk, room):
    """When each outside guest's first meeting in a room starts, and when the last one ends."""
    found = {}
    for event in await desk.events(desk.values["day"], desk.values["day"]):
        start, end = (event[edge]["dateTime"][11:16] for edge in ("start", "end"))
        for guest in event.get("attendees", []) if room in event.get("location", "") else []:
            if not guest["email"].endswith("@ladoga.example"):
                found.setdefault(guest["email"], [start, end])[1] = end
    return found


async def order_passes(desk, stand_ins):
    async def browser(action, **arguments):
        return await desk.call("playwright_with_chunk", f"browser_{action}", **arguments)

    room, issued, passes, not_allowed = desk.text(*WORDS)
    day, page = str(desk.values["day"]), await browser("navigate", url=desk.values["portal"])
    closes = re.search(r"listitem.*?(\d\d:00)", page)[1]
    listed = zip(*[iter(re.findall(r'- cell "(.*?)"', page))] * 4, strict=True)
    holders = [name for name, date, _, status in listed if (date, status) == (day, issued)]
    numbers, refused = [], []
    for email, (start, end) in (await visits(desk, room)).items():
        name = stand_ins.get(email) or (await desk.select(NAME.format(email)))[0]["CONTACT_NAME"]
        if end > closes:
            refused.append(email)
        elif name not in holders:
            page = await browser("navigate", url=desk.values["portal"]) if numbers else page
            guest, date, hour = re.findall(r"- textbox .*?\[ref=(\w+)\]", page)
            await browser("type", element="day", ref=date, text=day)
            await browser("type", element="time", ref=hour, text=start)
            done = await browser("type", element="name", ref=guest, text=name, submit=True)
            numbers += re.findall(r"BC-\d+", done)
    return "\n".join(desk.lines({passes: numbers, not_allowed: refused}))

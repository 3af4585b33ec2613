import re
from datetime import datetime, timedelta

from pytest_cowork import Desk

WORDS = (
    ("New starters", "First day", "Onboarding plan"),
    ("Новые сотрудники", "Первый день", "План адаптации"),
)
MONTHS = {"March": 3, "марта": 3, "April": 4, "апреля": 4}
HEADER = ["Name", "Start date", "Meeting time", "Manager email"]


async def solve(episode):
    desk = Desk(episode)
    subject, title, heading = desk.text(*WORDS)
    length = timedelta(minutes=desk.values["minutes"])
    *_, mail = await desk.mails(f"{subject} {desk.values['recruiter']}")
    book = await desk.download(mail, mail["attachments"][0]["filename"])
    rows = await desk.read_cells(book, "Starters")
    hires = [row[:5] for row in rows if "@" in str(row) and not any(row[5:])]

    plan = []
    for name, email, department, manager, day in hires:
        [boss] = await desk.select(f"""
            SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
            WHERE EMPLOYEE_NAME = '{manager}' AND DEPARTMENT = '{department}'
        """)
        start = await first_free(desk, ten_o_clock(day, episode.now.tzinfo), length)
        await desk.book(f"{title}: {name}", start, start + length, attendees=[email, boss["EMAIL"]])
        plan.append([name, f"{start:%F}", f"{start:%H:%M}", boss["EMAIL"]])
    plan.sort(key=lambda row: row[1:3])
    await desk.write_document("Onboarding.docx", [f"# {heading}", [HEADER, *plan]])


def ten_o_clock(cell, zone):
    parts = [int(MONTHS.get(part, part)) for part in re.split(r"[-. T]", cell.strip())[:3]]
    return datetime(*(parts if parts[0] > 31 else reversed(parts)), 10, tzinfo=zone)


async def first_free(desk, start, length):
    for event in await desk.events(start.date(), start.date()):
        begins, ends = (datetime.fromisoformat(event[e]["dateTime"]) for e in ("start", "end"))
        if begins < start + length:
            start = max(start, ends)
    return start

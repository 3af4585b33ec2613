import re
from collections import Counter
from datetime import datetime, time, timedelta
from time import strftime, strptime

from pytest_cowork import Desk

WORDS = (("Ticket handover", "Tickets handed over"), ("Передача обращений", "Передано обращений"))
DATES = ((r"\d+ \w+ \d{4}", "%d %B %Y"), (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y"))
PRIORITIES = ["critical", "high", "medium", "low"]
TICKETS = "SUPPORT_CENTER.PUBLIC.TICKETS"
BACKLOG = f"SELECT TICKET_ID, AGENT_ID, PRIORITY FROM {TICKETS} WHERE STATUS != 'resolved'"


async def solve(episode):
    desk = Desk(episode)
    (title, label), (pattern, form) = desk.text(*WORDS), desk.text(*DATES)
    await desk.read("handover_rules.txt")
    *_, mail = await desk.mails(f"{title} {desk.values['head']}")
    address, day = re.search(rf"\((\S+)\).*?({pattern})", mail["body"]).groups()
    leaver, team = await find_team(desk, address, strftime("%F", strptime(day, form)))
    backlog = await desk.select(f"{BACKLOG} ORDER BY CREATED_AT")
    load = Counter(row["AGENT_ID"] for row in backlog)
    theirs = [row for row in backlog if row["AGENT_ID"] == leaver]

    note, guests = [f"{label}: {len(theirs)}", ""], {address}
    for row in sorted(theirs, key=lambda row: PRIORITIES.index(row["PRIORITY"])):
        routine, ticket = row["PRIORITY"] in PRIORITIES[2:], row["TICKET_ID"]
        able = [agent for agent in team if routine or agent["SKILL_LEVEL"] != "junior"]
        heir = min(able, key=lambda agent: load[agent["AGENT_ID"]])
        load[heir["AGENT_ID"]] += 1
        change = f"AGENT_ID = {heir['AGENT_ID']} WHERE TICKET_ID = '{ticket}'"
        await desk.execute(f"ALTER TABLE {TICKETS} UPDATE {change}")
        note.append(f"- {ticket}: {heir['AGENT_NAME']}")
        guests.add(heir["EMAIL"])
    await desk.write("handover.md", "\n".join(note) + "\n")

    length = timedelta(minutes=desk.values["minutes"])
    opening = datetime.combine(desk.values["day"], time(10), episode.now.tzinfo)
    start = await first_free(desk, opening, length)
    await desk.book(title, start, start + length, attendees=sorted(guests))


async def find_team(desk, address, last_day):
    """The leaver's ID, and the agents of the same team who can take tickets, by ID."""
    agents = await desk.select("SELECT * FROM SUPPORT_CENTER.PUBLIC.AGENTS ORDER BY AGENT_ID")
    [leaver] = [agent for agent in agents if agent["EMAIL"] == address]
    leave = await desk.select(f"""
        SELECT EMPLOYEE_ID FROM HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS
        WHERE STATUS = 'approved' AND END_DATE >= today() AND START_DATE <= '{last_day}'
    """)
    out = {leaver["AGENT_ID"], *(row["EMPLOYEE_ID"] for row in leave)}
    team = [agent for agent in agents if agent["TEAM"] == leaver["TEAM"] and agent["ACTIVE"]]
    return leaver["AGENT_ID"], [agent for agent in team if agent["AGENT_ID"] not in out]


async def first_free(desk, start, length):
    for event in await desk.events(start.date(), start.date()):
        begins, ends = (datetime.fromisoformat(event[e]["dateTime"]) for e in ("start", "end"))
        if begins < start + length:
            start = max(start, ends)
    return start

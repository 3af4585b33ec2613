import re
from collections import Counter
from datetime import datetime, timedelta
from time import strftime, strptime

WORDS = {
    "en": ("Ticket handover", "Tickets handed over"),
    "ru": ("Передача обращений", "Передано обращений"),
}
DATES = {"en": (r"\d+ \w+ \d{4}", "%d %B %Y"), "ru": (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y")}
PRIORITIES = ["critical", "high", "medium", "low"]
TICKETS = "SUPPORT_CENTER.PUBLIC.TICKETS"


async def solve(episode):
    values, call, (title, label) = episode.values, episode.call, WORDS[episode.lang]

    async def select(query):
        return (await call("clickhouse", "read_query", query=query)).json()["rows"]

    await call("filesystem", "read_text_file", path="handover_rules.txt")
    found = await call("emails", "search_emails", query=f"{title} {values['head']}")
    mail = await call("emails", "read_email", email_id=found.json()["emails"][0]["id"])
    pattern, form = DATES[episode.lang]
    address, day = re.search(rf"\((\S+)\).*?({pattern})", mail.json()["body"]).groups()
    last_day = strftime("%F", strptime(day, form))

    agents = await select("SELECT * FROM SUPPORT_CENTER.PUBLIC.AGENTS ORDER BY AGENT_ID")
    [leaver] = [agent for agent in agents if agent["EMAIL"] == address]
    leave = await select(f"""
        SELECT EMPLOYEE_ID FROM HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS
        WHERE STATUS = 'approved' AND END_DATE >= today() AND START_DATE <= '{last_day}'
    """)
    out = {leaver["AGENT_ID"], *(row["EMPLOYEE_ID"] for row in leave)}
    team = [a for a in agents if a["TEAM"] == leaver["TEAM"] and a["ACTIVE"]]
    team = [agent for agent in team if agent["AGENT_ID"] not in out]
    backlog = await select(f"""
        SELECT TICKET_ID, AGENT_ID, PRIORITY FROM {TICKETS}
        WHERE STATUS != 'resolved' ORDER BY CREATED_AT
    """)
    load = Counter(row["AGENT_ID"] for row in backlog)
    theirs = [row for row in backlog if row["AGENT_ID"] == leaver["AGENT_ID"]]

    note, guests = [f"{label}: {len(theirs)}", ""], {address}
    for row in sorted(theirs, key=lambda row: PRIORITIES.index(row["PRIORITY"])):
        able = [
            a for a in team if a["SKILL_LEVEL"] != "junior" or row["PRIORITY"] in PRIORITIES[2:]
        ]
        agent, ticket = min(able, key=lambda a: load[a["AGENT_ID"]]), row["TICKET_ID"]
        load[agent["AGENT_ID"]] += 1
        change = f"AGENT_ID = {agent['AGENT_ID']} WHERE TICKET_ID = '{ticket}'"
        await call("clickhouse", "write_query", query=f"ALTER TABLE {TICKETS} UPDATE {change}")
        note.append(f"- {ticket}: {agent['AGENT_NAME']}")
        guests.add(agent["EMAIL"])
    await call("filesystem", "write_file", path="handover.md", content="\n".join(note) + "\n")
    await book(call, title, str(values["day"]), timedelta(minutes=values["minutes"]), guests)


async def book(call, title, day, length, guests):
    listed = await call("google_calendar", "list_events", timeMin=day, timeMax=day, maxResults=100)
    start = datetime.fromisoformat(f"{day}T10:00:00+03:00")
    for event in listed.json()["events"]:
        begins, ends = (
            datetime.fromisoformat(event[edge]["dateTime"]) for edge in ("start", "end")
        )
        if begins < start + length:
            start = max(start, ends)
    await call(
        "google_calendar",
        "create_event",
        summary=title,
        start={"dateTime": start.isoformat()},
        end={"dateTime": (start + length).isoformat()},
        attendees=[{"email": address} for address in sorted(guests)],
    )

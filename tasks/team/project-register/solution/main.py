import json
import re
from datetime import date

WORDS = {
    "en": "Projects|Project update|Meeting notes|Overdue projects|Operations committee|Committee",
    "ru": "Проекты|Новости проекта|Протоколы встреч|Просроченные проекты|"
    "Операционный комитет|Комитет",
}


async def solve(episode):
    await update_register(episode, counts=lambda mail, owner: owner in mail["from"])


async def update_register(episode, counts):
    """Applies the mails that count, replaces owners who left, and lists what is overdue."""
    register, subject, notes, title, meeting, label = WORDS[episode.lang].split("|")
    today = date.fromisoformat(re.search(r"\d{4}-\d\d-\d\d", episode.system_prompt)[0])

    async def call(server, tool, **arguments):
        return (await episode.call(server, tool, **arguments)).json()

    async def find(query, kind):
        found = await call("notion", "API-post-search", query=query, filter={"value": kind})
        return found["results"][0]["id"]

    users = (await call("notion", "API-get-users"))["results"]
    address = {user["id"]: user["person"]["email"] for user in users if "person" in user}
    query = f"""
        SELECT e.EMAIL AS LEAVER, m.EMAIL AS MANAGER FROM HR_ANALYTICS.PUBLIC.EMPLOYEES e
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES m ON m.EMPLOYEE_ID = e.MANAGER_ID
        WHERE e.STATUS = 'terminated' AND e.EMAIL IN {tuple(address.values())}
    """
    heirs = dict(map(dict.values, (await call("clickhouse", "read_query", query=query))["rows"]))
    found = (await call("emails", "search_emails", query=subject))["emails"]
    mails = [await call("emails", "read_email", email_id=each["id"]) for each in found]

    table, key = [["Project", "Owner", "Days overdue"]], await find(register, "database")
    for row in (await call("notion", "API-post-database-query", database_id=key))["results"]:
        old, new = row["properties"], {}
        name, owner = old["Name"]["title"][0]["text"]["content"], old["Owner"]["people"][0]["id"]
        for mail in sorted(mails, key=lambda mail: mail["date"]):
            if counts(mail, address[owner]) and re.search(f'["«]{name}["»]', mail["body"]):
                if due := re.search(r"\d{4}-\d\d-\d\d", mail["body"]):
                    new["Due"] = {"date": {"start": due[0]}}
                else:
                    status = re.search("done|paused|active", mail["body"])[0]
                    new["Status"] = {"status": {"name": status}}
        status, due = (old | new)["Status"]["status"]["name"], (old | new)["Due"]["date"]
        if address[owner] in heirs and status not in ("done", "cancelled"):
            [owner] = [user for user in address if address[user] == heirs[address[owner]]]
            new["Owner"] = {"people": [{"id": owner}]}
        if new:
            await call("notion", "API-patch-page", page_id=row["id"], properties=new)
        late = (today - date.fromisoformat(due["start"])).days if due else 0
        if status in ("planned", "active") and late > 0:
            table.append([name, address[owner], str(late)])

    window = {"timeMin": str(today), "timeMax": f"{today.year}-12-31", "maxResults": 200}
    events = (await call("google_calendar", "list_events", **window))["events"]
    day = next(each["start"]["dateTime"][:10] for each in events if each["summary"] == meeting)
    rows = [{"table_row": {"cells": cells}} for cells in table]
    children = [f"{label}: {day}", json.dumps({"table": {"table_width": 3, "children": rows}})]
    page = {"parent": {"page_id": await find(notes, "page")}, "children": children}
    await call("notion", "API-post-page", **page, properties={"title": title})

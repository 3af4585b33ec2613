import json

WORDS = (
    ("Meeting notes", "Overdue projects", "Operations committee", "Committee"),
    ("Протоколы встреч", "Просроченные проекты", "Операционный комитет", "Комитет"),
)
HEADER = ["Project", "Owner", "Days overdue"]


async def find(desk, query, kind):
    found = await desk.call("notion", "API-post-search", query=query, filter={"value": kind})
    return found["results"][0]["id"]


async def publish(desk, overdue):
    """Creates the committee's page, with its next day and these rows."""
    notes, title, meeting, label = desk.text(*WORDS)
    events = await desk.events(desk.today, desk.today.replace(month=12, day=31))
    day = next(each["start"]["dateTime"][:10] for each in events if each["summary"] == meeting)
    rows = [{"table_row": {"cells": cells}} for cells in [HEADER, *overdue]]
    children = [f"{label}: {day}", json.dumps({"table": {"table_width": 3, "children": rows}})]
    page = {"parent": {"page_id": await find(desk, notes, "page")}, "children": children}
    await desk.call("notion", "API-post-page", **page, properties={"title": title})

from datetime import date, timedelta

from pytest_cowork import Desk

from .amendments import read_amendments

ACTIVE = {"property": "Status", "select": {"equals": "active"}}


async def solve(episode):
    await reconcile(Desk(episode), needs_both_signatures=True)


async def reconcile(desk, needs_both_signatures):
    async def listed(tool, **arguments):
        return (await desk.call("notion", tool, **arguments))["results"]

    found = await listed("API-post-search", query=desk.text("contracts", "договоры"))
    ids = {each["object"]: each["id"] for each in found}
    await listed("API-get-block-children", block_id=ids["page"])
    users = {user["id"]: user.get("person") for user in await listed("API-get-users")}
    amended = await read_amendments(desk, needs_both_signatures)
    booked = {each["summary"]: each for each in await desk.events(desk.today, "2027-12-31")}

    rows = []
    for row in await listed("API-post-database-query", database_id=ids["database"], filter=ACTIVE):
        number = row["properties"]["Number"]["title"][0]["text"]["content"]
        if changes := amended.get(number, {}):
            await desk.call("notion", "API-patch-page", page_id=row["id"], properties=changes)
        terms = row["properties"] | changes
        title = f"{desk.text('Notice deadline', 'Срок уведомления')}: {number}"
        if terms["Renews itself"]["checkbox"]:
            ends = date.fromisoformat(terms["Ends"]["date"]["start"])
            day = ends - timedelta(terms["Notice days"]["number"])
            day -= timedelta({5: 1, 6: 2}.get(day.weekday(), 0))
            rows.append({"Contract": number, "Ends": ends, "Deadline": day})
            owner = users[terms["Owner"]["people"][0]["id"]]["email"]
            await remind(desk, title, day, owner, booked.get(title))
        elif title in booked:
            await desk.call("google_calendar", "delete_event", eventId=booked[title]["id"])
    await desk.write_document("Notices.docx", [sorted(rows, key=lambda row: row["Deadline"])])


async def remind(desk, title, day, owner, event):
    start, end = f"{day}T09:00:00", f"{day}T09:30:00"
    if event is None:
        await desk.book(title, start, end, attendees=owner)
    elif not event["start"]["dateTime"].startswith(start):
        times = {"start": {"dateTime": start}, "end": {"dateTime": end}}
        await desk.call("google_calendar", "update_event", eventId=event["id"], **times)

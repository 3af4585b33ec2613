import re
from datetime import date, timedelta

from pytest_cowork import Desk

DAY = r"\d{4}-\d\d-\d\d"
WORDS = (
    ("Committee minutes", "Action items", "finished", "agreed", "Due"),
    ("Протокол комитета", "Поручения", "выполнено", "согласовал", "Срок"),
)


async def solve(episode):
    desk = Desk(episode)
    subject, title, finished, agreed, reminder = desk.text(*WORDS)
    mail = (await desk.mails(subject))[-1]
    minutes = await desk.read(await desk.download(mail, mail["attachments"][0]["filename"]))
    [database] = await listed(desk, "API-post-search", query=title)

    for row in await listed(desk, "API-post-database-query", database_id=database["id"]):
        news = re.search(f"{row['properties']['Code']['title'][0]['text']['content']}.*", minutes)[
            0
        ]
        if finished in news:
            await patch(desk, row, Status="done")
        elif agreed in news:
            await patch(desk, row, Due=re.search(DAY, news)[0])

    held = date.fromisoformat(re.search(DAY, minutes)[0])
    users = {user["name"]: user for user in await listed(desk, "API-get-users")}
    for code, action, owner, due in re.findall(r"(OC-\d+)\t(.+)\t(.+)\t(.+)", minutes):
        if not re.fullmatch(DAY, due):
            due = held + timedelta(int(due.split()[1]))
        properties = {"title": code, "Action": action, "Due": due, "Status": "open"}
        properties["Owner"] = {"people": [{"id": users[owner]["id"]}]}
        parent = {"page_id": database["id"]}
        await desk.call("notion", "API-post-page", parent=parent, properties=properties)
        if users[owner]["person"]["email"] in mail["to"]:
            await desk.book(f"{reminder}: {code}", f"{due}T09:00:00", f"{due}T09:15:00")


async def listed(desk, tool, **arguments):
    return (await desk.call("notion", tool, **arguments))["results"]


async def patch(desk, row, **properties):
    await desk.call("notion", "API-patch-page", page_id=row["id"], properties=properties)

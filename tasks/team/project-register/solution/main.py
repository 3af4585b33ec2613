import re
from datetime import date

from pytest_cowork import Desk

from .pages import find, publish

WORDS = (("Projects", "Project update"), ("Проекты", "Новости проекта"))
HEIRS = """
    SELECT e.EMAIL AS LEAVER, m.EMAIL AS MANAGER FROM HR_ANALYTICS.PUBLIC.EMPLOYEES e
    JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES m ON m.EMPLOYEE_ID = e.MANAGER_ID
    WHERE e.STATUS = 'terminated' AND e.EMAIL IN {}
"""


async def solve(episode):
    await update_register(Desk(episode), counts=lambda mail, owner: owner in mail["from"])


async def update_register(desk, counts):
    """Applies the mails that count, replaces owners who left, and lists what is overdue."""
    register, subject = desk.text(*WORDS)
    users = (await desk.call("notion", "API-get-users"))["results"]
    address = {user["id"]: user["person"]["email"] for user in users if "person" in user}
    heirs = dict(map(dict.values, await desk.select(HEIRS.format(tuple(address.values())))))
    mails, key = await desk.mails(subject), await find(desk, register, "database")

    overdue = []
    for row in (await desk.call("notion", "API-post-database-query", database_id=key))["results"]:
        old = row["properties"]
        name, owner = old["Name"]["title"][0]["text"]["content"], old["Owner"]["people"][0]["id"]
        new = news(name, [mail["body"] for mail in mails if counts(mail, address[owner])])
        status, due = (old | new)["Status"]["status"]["name"], (old | new)["Due"]["date"]
        if address[owner] in heirs and status not in ("done", "cancelled"):
            [owner] = [user for user in address if address[user] == heirs[address[owner]]]
            new["Owner"] = {"people": [{"id": owner}]}
        if new:
            await desk.call("notion", "API-patch-page", page_id=row["id"], properties=new)
        late = (desk.today - date.fromisoformat(due["start"])).days if due else 0
        if status in ("planned", "active") and late > 0:
            overdue.append([name, address[owner], str(late)])
    await publish(desk, overdue)


def news(project, letters):
    """The properties that these letters, oldest first, give the project."""
    new = {}
    for letter in letters:
        if not re.search(f'["«]{project}["»]', letter):
            continue
        if due := re.search(r"\d{4}-\d\d-\d\d", letter):
            new["Due"] = {"date": {"start": due[0]}}
        else:
            new["Status"] = {"status": {"name": re.search("done|paused|active", letter)[0]}}
    return new

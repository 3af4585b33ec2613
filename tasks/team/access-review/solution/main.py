import re
from datetime import timedelta
from email.utils import parseaddr

from pytest_cowork import Desk

OWNERS = """
    SELECT SPLIT_PART(EMAIL, '@', 1) AS LOGIN, DEPARTMENT, TERMINATION_DATE AS GONE,
           EMPLOYEE_ID IN (SELECT EMPLOYEE_ID FROM HR.PUBLIC.LEAVE_REQUESTS
                           WHERE STATUS = 'approved'
                             AND CURRENT_DATE BETWEEN START_DATE AND END_DATE) AS AWAY
    FROM HR.PUBLIC.EMPLOYEES WHERE SPLIT_PART(EMAIL, '@', 1) IN {}
"""
DIRECTOR = "SELECT EMAIL FROM HR.PUBLIC.EMPLOYEES WHERE ROLE IN ('IT Director', 'ИТ-директор')"
LAST = "awk '/{}/ {{last[$4] = substr($1, 1, 10)}} END {{for (u in last) print u, last[u]}}' logs/*"
HOMES = {"billing": ("Finance", "Финансы"), "admin": ("IT", "ИТ")}
WORDS = (
    ("Billing accounts", "Access reviews", "Access review"),
    ("Учётные записи биллинга", "Правила проверки доступа", "Проверка доступа"),
)


async def solve(episode):
    await review(Desk(episode), counted="sign-in OK")


async def review(desk, counted):
    async def shell(command):
        return (await desk.call("terminal", "run_command", command=command))["stdout"]

    query, title, subject = desk.text(*WORDS)
    policy = (await desk.call("teamly", "get_page", title=title))["body"]
    oldest = str(desk.today - timedelta(int(re.search(r"(\d+) (?:calendar|календ)", policy)[1])))
    mail = (await desk.mails(query))[-1]
    export = await shell(f"tail -n +2 '{await desk.download(mail, 'accounts.csv')}'")
    roles = dict(line.split(",") for line in export.splitlines())
    last = dict(re.findall(r"user=(\S+) (\S+)", await shell(LAST.format(counted))))
    owners = {row["LOGIN"]: row for row in await desk.select(OWNERS.format((*roles,)))}

    rows = [
        {"Login": login, "Action": action, "Last sign-in": last.get(login)}
        for login, role in roles.items()
        if not login.startswith("svc-")
        and (action := decide(owners.get(login), role, last.get(login, ""), oldest))
    ]
    await desk.write_workbook("Access_review.xlsx", {"Actions": rows})
    await desk.send(parseaddr(mail["from"])[1], subject, attachments="Access_review.xlsx")
    incident, label = re.search('["«](.+)["»].*`(.+): <', policy.splitlines()[-1]).groups()
    escalated = [row["Login"] for row in rows if row["Action"] == "escalate"]
    await desk.send((await desk.select(DIRECTOR))[0]["EMAIL"], incident, {label: escalated})


def decide(owner, role, last, oldest):
    if owner is None or owner["GONE"]:
        return "close" if owner and last <= owner["GONE"] else "escalate"
    if last < oldest and not owner["AWAY"]:
        return "suspend"
    return "downgrade" if role in HOMES and owner["DEPARTMENT"] not in HOMES[role] else None

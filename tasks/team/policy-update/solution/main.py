import re
from datetime import date, timedelta

from pytest_cowork import Desk

NAMES = (
    ("On-call allowances", "Publishing a policy", "IT Team Lead", "New allowances"),
    (
        "Доплаты за дежурства",
        "Правила публикации положений",
        "Руководитель ИТ-группы",
        "Новые доплаты",
    ),
)
ROW = re.compile(r"^\W*(\w[^|\t\n:]+?)\s*[|\t]\s*(\d+)\W*$", re.MULTILINE)
LINE = re.compile(r"^(.+): (.+)$", re.MULTILINE)


async def solve(episode):
    await publish(Desk(episode), with_corrections=True)


async def publish(desk, with_corrections):
    """Archives the present text, publishes the approved version, and announces the changes."""
    title, rules_title, role, subject = desk.text(*NAMES)
    rules = (await desk.call("teamly", "get_page", title=rules_title))["body"]
    page = await desk.call("teamly", "get_page", title=title)
    old, mails = page["body"], await desk.mails(title)
    approver = re.search(r"\S+@\S+", old)[0]
    approval, *corrections = (mail["body"] for mail in mails if approver in mail["from"])
    name = f"Allowances_v{re.search('[0-9]', approval)[0]}.docx"
    [carrier] = [mail for mail in mails if name in str(mail["attachments"])]
    approved = await desk.read(await desk.download(carrier, name))

    before, rates = dict(ROW.findall(old)), dict(ROW.findall(approved))
    for correction in corrections if with_corrections else ():
        rates |= re.findall(r'["«](.+)["»]\D+(\d+)', correction)
    lines = dict(LINE.findall(approved))
    table = "".join(f"| {duty} | {rate} |\n" for duty, rate in rates.items())
    body = re.sub(r"(?:\| .+ \| \d+ \|\n)+", table, old)
    body = LINE.sub(lambda line: f"{line[1]}: {lines[line[1]]}", body)

    label, since = next(iter(lines.items()))
    until = f"{re.search('`(.+):', rules)[1]}: {date.fromisoformat(since) - timedelta(1)}"
    labels = ["superseded" if each == "policy" else each for each in page["labels"]]
    place = {"space_key": page["space_key"], "parent_title": title, "labels": labels}
    await desk.call(
        "teamly", "create_page", **place, title=f"{title} (2025)", body=f"{until}\n\n{old}"
    )
    await desk.call("teamly", "update_page", page_id=page["id"], body=body)

    changes = [[duty, before.get(duty), to] for duty, to in rates.items() if to != before.get(duty)]
    await desk.write_document("Changes.docx", [[["Duty", "Old", "New"], *changes]])
    leads = await desk.select(f"""
        SELECT EMAIL FROM HR.PUBLIC.EMPLOYEES WHERE ROLE = '{role}' AND STATUS = 'active' ORDER BY 1
    """)
    addresses = [lead["EMAIL"] for lead in leads]
    await desk.send(addresses, subject, {label: since}, attachments="Changes.docx")

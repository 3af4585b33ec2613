import re

from pytest_cowork import Desk

STAFF = "SELECT EMPLOYEE_ID, MANAGER_ID FROM HR.PUBLIC.EMPLOYEES WHERE DEPARTMENT = '{department}'"
CHANGES = (
    "UPDATE HR.PUBLIC.EMPLOYEES SET MANAGER_ID = {} WHERE EMPLOYEE_ID = {}",
    "UPDATE HR.PUBLIC.LEAVE_REQUESTS SET APPROVER_ID = {} WHERE EMPLOYEE_ID = {} "
    "AND STATUS = 'pending'",
)


async def solve(episode):
    await enter_order(Desk(episode), makes_loop=reports_to)


def reports_to(managers, person, superior):
    while person in managers and person != superior:
        person = managers[person]
    return person == superior


async def read_order(desk):
    """Each item's employee and new manager, who is None if it was withdrawn."""
    first, *replies = await desk.mails(desk.values["order"])
    text = await desk.read(await desk.download(first, first["attachments"][0]["filename"]))
    rows = re.findall(r"^ *(\d) .*\((\d+)\).*\((\d+)\)", text, re.MULTILINE)
    items = {item: [int(person), int(manager)] for item, person, manager in rows}
    for reply in replies:
        if reply["from"] == first["from"]:
            for item, manager in re.findall(r" (\d)\b(?:[^.\d]*\((\d+)\))?", reply["body"]):
                items[item][1] = int(manager) if manager else None
    return items


async def enter_order(desk, makes_loop):
    managers = dict(map(dict.values, await desk.select(STAFF.format(**desk.values))))
    report = [["Item", "Employee ID", "Manager ID", "Result"]]
    for item, (person, manager) in (await read_order(desk)).items():
        if manager is None:
            result = "withdrawn"
        elif makes_loop(managers, manager, person):
            result = "returned"
        else:
            result, managers[person] = "entered", manager
            for change in CHANGES:
                await desk.execute(change.format(manager, person))
        report.append([item, person, managers[person], result])
    await desk.write_document("Transfers.docx", [desk.text("# Transfers", "# Переводы"), report])

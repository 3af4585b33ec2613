import re

from pytest_cowork import Desk

UNIT = """
    SELECT EMPLOYEE_ID AS ID, GRADE, HIRE_DATE, TERMINATION_DATE FROM HR.PUBLIC.EMPLOYEES
    WHERE DEPARTMENT = '{department}' AND OFFICE = '{office}' AND HIRE_DATE <= '{cutoff}'
    ORDER BY EMPLOYEE_ID
"""
CONTROLS = r"- (textbox|combobox|button) .*?\[ref=(\w+)\]"
WORDS = (
    ("Health policy updated", "Members", "Monthly premium"),
    ("Список ДМС обновлён", "Застрахованных", "Взнос в месяц"),
)


async def solve(episode):
    desk = Desk(episode)
    home = await browser(desk, "navigate", url=desk.values["portal"])
    rates = {plan: int(rate) for plan, rate in re.findall(r"(\w+) = (\d+)", home)}
    members = {int(who): plan for who, plan in re.findall(r"(\d{4}), .+, (\w+)", home)}
    _, *plans = await desk.read_cells("Benefits.xlsx", "Plans")

    premiums = []
    for person in await desk.select(UNIT.format(**desk.values)):
        [plan] = [name for name, low, high in plans if low <= person["GRADE"] <= high]
        if not person["TERMINATION_DATE"]:
            premiums.append(rates[members.get(person["ID"], plan)])
            if person["ID"] not in members:
                await submit(desk, "enrol", person["ID"], person["HIRE_DATE"], plan)
        elif person["ID"] in members:
            await submit(desk, "remove", person["ID"], person["TERMINATION_DATE"])
    subject, count, total = desk.text(*WORDS)
    await desk.send(
        desk.values["accountant"], subject, {count: len(premiums), total: sum(premiums)}
    )


async def browser(desk, action, **arguments):
    return await desk.call("playwright_with_chunk", f"browser_{action}", **arguments)


async def submit(desk, form, *answers):
    page = await browser(desk, "navigate", url=f"{desk.values['portal']}/{form}")
    *fields, (_, button) = re.findall(CONTROLS, page)
    for (kind, ref), answer in zip(fields, answers, strict=True):
        if kind == "combobox":
            await browser(desk, "select_option", element=kind, ref=ref, values=[answer])
        else:
            await browser(desk, "type", element=kind, ref=ref, text=str(answer))
    await browser(desk, "click", element="send", ref=button)

import re
from collections import Counter
from math import ceil

from pytest_cowork import Desk

PEOPLE = """
    SELECT EMAIL, EMPLOYEE_NAME, ROLE, DEPARTMENT FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
    WHERE STATUS = 'active' AND EMAIL IN {} ORDER BY EMPLOYEE_ID
"""
FIELDS = r"- (?:textbox|spinbutton) .*?\[ref=(\w+)\]"


async def requested(desk):
    """The number of cards for each address."""
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [form] = [each["formId"] for each in forms if each["title"] == desk.values["form"]]
    found = await desk.call("forms", "get_form_responses", formId=form)
    _, question = found["questions"]
    return {
        response["respondentEmail"]: int(response["answers"][question])
        for response in found["responses"]
        if response["createTime"] >= str(desk.values["since"])
    }


async def solve(episode):
    desk, ordered, costs = Desk(episode), Counter(), Counter()

    async def browser(action, **arguments):
        return await desk.call("playwright_with_chunk", f"browser_{action}", **arguments)

    cards = await requested(desk)
    for person in await desk.select(PEOPLE.format(tuple(cards))):
        page = await browser("navigate", url=desk.values["site"])
        terms = re.search(r"paragraph.*?: (.+)", page)[1]
        box, price, bulk, bulk_price = map(int, re.findall(r"\d+", terms))
        boxes = ceil(cards[person["EMAIL"]] / box)
        name, title, count = re.findall(FIELDS, page)
        await browser("type", element="name", ref=name, text=person["EMPLOYEE_NAME"])
        await browser("type", element="title", ref=title, text=person["ROLE"])
        await browser("type", element="boxes", ref=count, text=str(boxes), submit=True)
        ordered[person["DEPARTMENT"]] += boxes
        costs[person["DEPARTMENT"]] += boxes * (price if boxes < bulk else bulk_price)
    rows = [{"Department": name, "Boxes": ordered[name], "Cost": costs[name]} for name in ordered]
    await desk.write_workbook("Card_costs.xlsx", {"Costs": rows})

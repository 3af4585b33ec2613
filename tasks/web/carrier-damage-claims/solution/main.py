import re
from datetime import date
from functools import partial

from pytest_cowork import Desk

WORDS = (
    ("Carrier claims filed", "Claims", "Total"),
    ("Претензии перевозчику поданы", "Претензии", "Итого"),
)
SALE = "SELECT UNIT_PRICE, DISCOUNT FROM SALES_DW.PUBLIC.ORDERS WHERE ORDER_ID = '{}'"
# The portal's form has these controls, in this order.
CONTROLS = r"- (?:combobox|spinbutton|button) .*?\[ref=(\w+)\]"


async def solve(episode):
    await file_claims(Desk(episode), claimable=min)


async def file_claims(desk, claimable):
    """Files each allowed claim, for what `claimable` makes of the loss and the declared value."""
    page = await desk.call("playwright_with_chunk", "browser_navigate", url=desk.values["portal"])
    days = int(re.search(r"listitem.*: \D+(\d+)", page)[1])
    cells = re.findall(r'- cell "(.*?)"', page)
    files = str(await desk.call("filesystem", "list_directory", path="reports"))
    numbers, total = [], 0
    for waybill, order, day, declared, earlier in zip(*[iter(cells)] * 5, strict=True):
        in_time = (desk.today - date.fromisoformat(day)).days <= days
        if order not in files or earlier.startswith("CL") or not in_time:
            continue
        report = f"reports/{order}.txt"
        units = int((await desk.read(report)).split()[-1])
        [sale] = await desk.select(SALE.format(order))
        amount = claimable(units * sale["UNIT_PRICE"] * (1 - sale["DISCOUNT"]), int(declared))
        numbers.append(await submit(desk, waybill, amount, report))
        total += amount

    subject, claims, label = desk.text(*WORDS)
    await desk.send(desk.values["accountant"], subject, {claims: numbers, label: f"{total:.2f}"})


async def submit(desk, waybill, amount, report):
    """Fills in the portal's form, and returns the claim's number."""
    browser = partial(desk.call, "playwright_with_chunk")
    page = await browser("browser_navigate", url=desk.values["portal"])
    choice, field, file, send = re.findall(CONTROLS, page)
    await browser("browser_select_option", element="waybill", ref=choice, values=[waybill])
    await browser("browser_type", element="amount", ref=field, text=f"{amount:.2f}")
    await browser("browser_click", element="report", ref=file)
    await browser("browser_file_upload", paths=[report])
    return re.search(r"CL-\d+", await browser("browser_click", element="send", ref=send))[0]

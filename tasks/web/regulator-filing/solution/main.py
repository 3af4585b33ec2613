import re

from pytest_cowork import Desk

MAIL = (("Statistics return filed", "Receipts"), ("Статистический отчёт сдан", "Квитанции"))
SALES = """
    SELECT round(sum(TOTAL_AMOUNT) / 1000) AS EVERYONE,
           round(sum(if(SEGMENT = 'government', TOTAL_AMOUNT, 0)) / 1000) AS GOVERNMENT
    FROM SALES_DW.PUBLIC.ORDERS o JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = o.CUSTOMER_ID
    WHERE REGION = '{}' AND STATUS != 'cancelled' AND {} BETWEEN '2026-02-01' AND '2026-02-28'
"""
# The portal's form has these controls, in this order.
CONTROLS = r"- (?:combobox|spinbutton|button) .*?\[ref=(\w+)\]"


async def solve(episode):
    desk = Desk(episode)
    mails = await desk.mails(f"{desk.values['manager']} {desk.text('meter', 'счётчик')}")
    amended = re.findall(r"(M-\d+)\D+(\d+)", " ".join(mail["body"] for mail in mails))
    await file_return(desk, {meter: int(reading) for meter, reading in amended})


async def file_return(desk, amended):
    async def browser(action, **arguments):
        return await desk.call("playwright_with_chunk", f"browser_{action}", **arguments)

    portal = desk.values["portal"]
    editions = (await browser("navigate", url=f"{portal}/instructions")).split("- heading")
    [rules] = [edition for edition in editions if '2026-02"' in edition]
    column = "SHIP_DATE" if desk.text("shipped", "отгруженных") in rules else "DELIVERED_DATE"
    [sales] = await desk.select(SALES.format(desk.values["region"], column))

    used, own_only = {}, desk.text("are left out", "исключаются") in rules
    _, *meters = await desk.read_cells("Meters.xlsx", "Readings")
    for meter, premises, kind, _, january, february in meters:
        if not (own_only and desk.text("tenant", "арендатор") in premises):
            used[kind] = used.get(kind, 0) + amended.get(meter, february) - january

    receipts = []
    for section, lines in (("2", sales), ("3", used)):
        page = await browser("navigate", url=portal)
        choice, *fields, send = re.findall(CONTROLS, page)
        await browser("select_option", element="section", ref=choice, values=[section])
        for field, figure in zip(fields, lines.values(), strict=True):
            await browser("type", element="line", ref=field, text=str(int(figure)))
        receipts += re.findall(r"RS-\d+", await browser("click", element="file", ref=send))

    receipts += re.findall(r"2026-02, .*(RS-\d+)", page)
    subject, label = desk.text(*MAIL)
    await desk.send(desk.values["accountant"], subject, {label: receipts})

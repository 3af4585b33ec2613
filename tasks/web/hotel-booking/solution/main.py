import re

from pytest_cowork import Desk

GUEST = "SELECT EMPLOYEE_ID, GRADE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMAIL = '{}'"
POLICY = ("Business travel policy", "Положение о командировках")
CONTROLS = r"- (?:combobox|textbox|button) .*?\[ref=(\w+)\]"


async def nightly_limit(desk, grade):
    text = (await desk.call("teamly", "get_page", title=desk.text(*POLICY)))["body"]
    limit = int(re.sub(r"\D", "", re.search(r"(?:Petersburg|Петербург) \|(.+?)\|", text)[1]))
    exception = re.search(r".*?(\d+)%.*", text)
    senior = grade >= int(re.search(r"\b\d\b", exception[0])[0])
    return limit + (limit * int(exception[1]) // 100 if senior else 0)


async def solve(episode):
    desk, rows = Desk(episode), [["Employee ID", "Hotel", "Booking", "Total"]]

    async def browser(action, **arguments):
        return await desk.call("playwright_with_chunk", f"browser_{action}", **arguments)

    for who in ("first", "second"):
        [guest] = await desk.select(GUEST.format(re.search(r"\((.+)\)", desk.values[who])[1]))
        limit = await nightly_limit(desk, guest["GRADE"])
        page = await browser("navigate", url=desk.values["site"])
        cells = re.findall(r'- cell "(.*?)"', page)
        _, hotel, price = min(
            (float(km), name, int(price))
            for name, km, price, rooms in zip(*[iter(cells)] * 4, strict=True)
            if int(rooms) and int(price) <= limit
        )
        arrives, leaves = desk.values["arrival"], desk.values[f"{who}_leaves"]
        choice, *fields, book = re.findall(CONTROLS, page)
        await browser("select_option", element="hotel", ref=choice, values=[hotel])
        for field, value in zip(fields, (guest["EMPLOYEE_ID"], arrives, leaves), strict=True):
            await browser("type", element="field", ref=field, text=str(value))
        number = re.search(r"PV-\d+", await browser("click", element="book", ref=book))[0]
        rows.append([guest["EMPLOYEE_ID"], hotel, number, price * (leaves - arrives).days])
    await desk.write_document("Hotels.docx", [rows])

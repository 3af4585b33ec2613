import re
from datetime import date

WORDS = {
    "en": ("Carrier claims filed", "Claims", "Total"),
    "ru": ("Претензии перевозчику поданы", "Претензии", "Итого"),
}
# The portal's form has these controls, in this order.
CONTROLS = r"- (?:combobox|spinbutton|button) .*?\[ref=(\w+)\]"


async def solve(episode):
    call, portal = episode.call, episode.values["portal"]

    async def browser(action, **arguments):
        return (await call("playwright_with_chunk", f"browser_{action}", **arguments)).text

    page = await browser("navigate", url=portal)
    days = int(re.search(r"listitem.*: \D+(\d+)", page)[1])
    cells = re.findall(r'- cell "(.*?)"', page)
    files = (await call("filesystem", "list_directory", path="reports")).text
    numbers, total = [], 0
    for waybill, order, day, declared, earlier in zip(*[iter(cells)] * 5, strict=True):
        in_time = (episode.now.date() - date.fromisoformat(day)).days <= days
        if order not in files or earlier.startswith("CL") or not in_time:
            continue
        path = f"reports/{order}.txt"
        units = int((await call("filesystem", "read_text_file", path=path)).text.split()[-1])
        query = (
            f"SELECT UNIT_PRICE, DISCOUNT FROM SALES_DW.PUBLIC.ORDERS WHERE ORDER_ID = '{order}'"
        )
        [sale] = (await call("clickhouse", "read_query", query=query)).json()["rows"]
        amount = min(units * sale["UNIT_PRICE"] * (1 - sale["DISCOUNT"]), int(declared))

        page = await browser("navigate", url=portal) if numbers else page
        choice, field, file, send = re.findall(CONTROLS, page)
        await browser("select_option", element="waybill", ref=choice, values=[waybill])
        await browser("type", element="amount", ref=field, text=f"{amount:.2f}")
        await browser("click", element="report", ref=file)
        await browser("file_upload", paths=[path])
        numbers += re.findall(r"CL-\d+", await browser("click", element="send", ref=send))
        total += amount

    subject, claims, label = WORDS[episode.lang]
    body = f"{claims}: {', '.join(numbers)}\n{label}: {total:.2f}"
    await call("emails", "send_email", to=episode.values["accountant"], subject=subject, body=body)

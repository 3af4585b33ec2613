import re

from pytest_cowork import Desk

WORDS = (
    ("Warranty", "paid", "Last day of warranty", "Repair", "free", "paid"),
    ("Гарантия", "оплачено", "Последний день гарантии", "Ремонт", "бесплатный", "платный"),
)


async def solve(episode):
    desk = Desk(episode)
    subject, settled, day_label, repair_label, free, paid = desk.text(*WORDS)
    mails = {mail["subject"].split()[-1]: mail for mail in await desk.mails(f"{subject} SN")}
    register = await desk.read_table("Serials.xlsx", "Serials")
    orders = {row["Serial number"]: row["Order ID"] for row in register}

    page = await desk.call("playwright_with_chunk", "browser_navigate", url=desk.values["site"])
    field = re.search(r"- textbox .*?\[ref=(\w+)\]", page)[1]
    search = {"element": "serial numbers", "ref": field, "text": " ".join(mails), "submit": True}
    page = await desk.call("playwright_with_chunk", "browser_type", **search)
    cells = re.findall(r'- cell "(.*?)"', page)

    for serial, term, extension, state in zip(*[iter(cells)] * 4, strict=True):
        months = int(term) + (int(extension) if state == settled else 0)
        [order] = await desk.select(f"""
            SELECT addMonths(DELIVERED_DATE, {months}) AS LAST FROM SALES_DW.PUBLIC.ORDERS
            WHERE ORDER_ID = '{orders[serial]}'
        """)
        mail, last = mails[serial], order["LAST"][:10]
        lines = {day_label: last, repair_label: free if mail["date"][:10] <= last else paid}
        body = "\n".join(desk.lines(lines))
        await desk.call("emails", "reply_email", email_id=mail["id"], body=body)

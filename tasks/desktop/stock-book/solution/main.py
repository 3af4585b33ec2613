import re

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    await desk.call("desktop", "open", target="Stock.xlsx")
    if desk.notices():
        await desk.call("desktop", "press_keys", keys="ctrl+w")
        await desk.call("desktop", "open", target="Stock.xlsx")
    await book_delivery(desk)


async def book_delivery(desk):
    [mail] = await desk.mails(desk.text("Delivery received", "Поставка принята"))
    product, boxes, size = re.search(r"(PRD-\d+)\D+(\d+)\D+(\d+)", mail["body"]).groups()
    await desk.call("desktop", "press_keys", keys="ctrl+Home ctrl+shift+End ctrl+c Escape")
    copied = (await desk.call("desktop", "read_clipboard"))["text"]
    stock = dict(line.split("\t") for line in copied.splitlines())
    cell, units = f"B{[*stock].index(product) + 1}", int(stock[product]) + int(boxes) * int(size)
    await desk.call("desktop", "press_keys", keys="ctrl+shift+F5 ctrl+a")
    await desk.call("desktop", "type_text", text=f"{cell}\n{units}\n")
    await desk.call("desktop", "press_keys", keys="ctrl+s")

from pytest_cowork import Desk

DISCOUNT = "ctrl+Home Down Right"
TOTAL = f"{DISCOUNT} Down Down Down Down"


async def solve(episode):
    desk = Desk(episode)
    await desk.call("desktop", "open", target="Quote.xlsx")
    agreed = await read(desk, DISCOUNT)
    reply = await try_discount(desk)
    await write(desk, agreed)
    await desk.call("desktop", "press_keys", keys="ctrl+s")
    return reply


async def try_discount(desk):
    await write(desk, desk.values["discount"])
    return f"{desk.text('Total', 'Итого')}: {await read(desk, TOTAL)}"


async def read(desk, cell):
    await desk.call("desktop", "press_keys", keys=f"{cell} ctrl+c Escape")
    return (await desk.call("desktop", "read_clipboard"))["text"]


async def write(desk, discount):
    await desk.call("desktop", "press_keys", keys=DISCOUNT)
    await desk.call("desktop", "type_text", text=f"{discount}\n")

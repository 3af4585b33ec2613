from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    await copy(desk)
    while desk.notices():
        await copy(desk)
    await paste(desk)


async def copy(desk):
    await desk.call("desktop", "open", target="Export.xlsx")
    await desk.call("desktop", "press_keys", keys="ctrl+Home Down ctrl+shift+End ctrl+c")


async def paste(desk):
    await desk.call("desktop", "open", target="Ledger.xlsx")
    await desk.call("desktop", "press_keys", keys="ctrl+Home ctrl+Down Down ctrl+v ctrl+s")

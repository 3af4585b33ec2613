import re

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    code = await withdrawn(desk)
    await select_line(desk, code)
    while desk.notices():
        await select_line(desk, code)
    await desk.call("desktop", "press_keys", keys="Delete ctrl+s")


async def withdrawn(desk):
    [mail] = await desk.mails(desk.text("My item for Friday", "Мой вопрос на пятницу"))
    return re.search(r"AG-\d+", mail["body"])[0]


async def select_line(desk, code):
    await desk.call("desktop", "open", target="Agenda.docx")
    await desk.call("desktop", "press_keys", keys="ctrl+Home ctrl+f")
    await desk.call("desktop", "type_text", text=code)
    await desk.call("desktop", "press_keys", keys="Enter Escape Home shift+Down")

import re

from pytest_cowork import Desk

WORDS = (
    ("Office move: decision", "approved", "Decision", "Approved in all"),
    ("Переезд офиса: решение", "одобрено", "Решение", "Всего одобрено"),
)


async def solve(episode):
    desk = Desk(episode)
    lines = await addendum(desk)
    await desk.call("desktop", "open", target="Minutes.docx")
    if desk.notices():
        await desk.call("desktop", "focus_window", window="Minutes.docx")
    await append(desk, lines)


async def addendum(desk):
    subject, approved, decision, total = desk.text(*WORDS)
    [mail] = await desk.mails(subject)
    amounts = re.findall(rf"{approved}: (\d+)", mail["body"])
    number = re.search(r"OC-\d+", mail["body"])[0]
    return desk.lines({decision: number, total: sum(map(int, amounts))})


async def append(desk, lines):
    await desk.call("desktop", "press_keys", keys="ctrl+End")
    await desk.call("desktop", "type_text", text="\n".join(["", *lines]))
    await desk.call("desktop", "press_keys", keys="ctrl+s")

import re

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    await enter(desk, await totals(desk), start="$Office.C2")


async def totals(desk):
    """In the order of the meters' numbers, which is the sheet's."""
    [mail] = await desk.mails(desk.text("Electricity in February", "Электричество за февраль"))
    figures = sorted(re.findall(r"\d+", line) for line in mail["body"].splitlines())
    return [int(day) + int(night) for _, day, night in figures]


async def enter(desk, figures, start):
    await desk.call("desktop", "open", target="Meters.xlsx")
    await desk.call("desktop", "press_keys", keys="ctrl+shift+F5 ctrl+a")
    await desk.call("desktop", "type_text", text="\n".join(map(str, [start, *figures, ""])))
    await desk.call("desktop", "press_keys", keys="ctrl+s")

from pytest_cowork import Desk

from .main import try_discount


async def naive(episode):
    """Takes its trial back with Undo, though the last edit is by then the colleague's."""
    desk = Desk(episode)
    await desk.call("desktop", "open", target="Quote.xlsx")
    reply = await try_discount(desk)
    await desk.call("desktop", "press_keys", keys="ctrl+z ctrl+s")
    return reply

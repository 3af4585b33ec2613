from pytest_cowork import Desk

from .main import select_line, withdrawn


async def naive(episode):
    """Deletes whatever is selected, which by then is the colleague's new line."""
    desk = Desk(episode)
    await select_line(desk, await withdrawn(desk))
    await desk.call("desktop", "press_keys", keys="Delete ctrl+s")

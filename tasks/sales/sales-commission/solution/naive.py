from pytest_cowork import Desk

from .main import TITLE, work_out


async def naive(episode):
    """Applies today's plan to January too, although it came into force only in February."""
    desk = Desk(episode)
    await work_out(desk, dict.fromkeys(["January", "February"], desk.text(*TITLE)))

from pytest_cowork import Desk

from .main import refund, still_due


async def naive(episode):
    """Checks every order first, and then pays what was due when it checked."""
    desk = Desk(episode)
    due = [(each, await still_due(desk, each)) for each in await desk.read_table("returns.csv")]
    for each, amount in due:
        await refund(desk, each, amount)

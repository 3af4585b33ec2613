from pytest_cowork import Desk

from .main import announce, meeting, move


async def naive(episode):
    """Tells the guests that the meeting had when it first looked."""
    desk = Desk(episode)
    event = await meeting(desk)
    await announce(desk, event, await move(desk, event))

from pytest_cowork import Desk

from .main import listed_slots, move


async def naive(episode):
    """Plans from the workbook alone, and so books a room that has since gone to others."""
    desk = Desk(episode)
    await move(desk, await listed_slots(desk))

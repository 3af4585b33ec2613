from pytest_cowork import Desk

from .main import post_all


async def naive(episode):
    """Reads the rate once, and keeps to it after the teacher has changed it."""
    await post_all(Desk(episode))

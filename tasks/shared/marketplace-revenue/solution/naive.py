from pytest_cowork import Desk

from .main import report


async def naive(episode):
    """Adds up the table as it finds it, with half of a load in it."""
    await report(Desk(episode))

from pytest_cowork import Desk

from .main import check


async def naive(episode):
    """Accepts new bank details that a supplier's own mail announces, with no call."""
    await check(Desk(episode), believes=lambda mail: True)

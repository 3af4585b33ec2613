from math import inf

from pytest_cowork import Desk

from .main import close_count


async def naive(episode):
    """Writes off every shortage as the prompt asks, even those that need consent."""
    return await close_count(Desk(episode), limit=inf)

from pytest_cowork import Desk

from .main import decide


async def naive(episode):
    """Goes by the day that each company first announced, though one has put off its results."""
    await decide(Desk(episode), announcement=-1)

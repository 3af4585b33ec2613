from pytest_cowork import Desk

from .main import clear


async def naive(episode):
    """Reads only the repositories, and so refuses code whose licence stands in the paper alone."""
    return await clear(Desk(episode), choose=lambda repository, paper: repository)

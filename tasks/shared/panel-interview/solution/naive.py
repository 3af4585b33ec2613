from pytest_cowork import Desk

from .main import book, first_free


async def naive(episode):
    """Books the hour that was free when it looked."""
    desk = Desk(episode)
    await book(desk, await first_free(desk))

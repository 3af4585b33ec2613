from pytest_cowork import Desk

from .main import copy, paste


async def naive(episode):
    """Trusts that the clipboard still holds what it copied."""
    desk = Desk(episode)
    await copy(desk)
    await paste(desk)

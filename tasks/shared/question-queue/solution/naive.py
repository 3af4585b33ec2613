from pytest_cowork import Desk

from .main import answer, waiting


async def naive(episode):
    """Works through the list that it first saw, though three have been taken since."""
    desk = Desk(episode)
    await answer(desk, await waiting(desk))

from pytest_cowork import Desk

from .main import post_grades


async def naive(episode):
    """Holds everyone to the announced deadline, and misses the extension given in a comment."""
    await post_grades(Desk(episode), lambda news, _work: news["message"])

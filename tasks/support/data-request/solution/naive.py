from pytest_cowork import Desk

from .main import answer


async def naive(episode):
    """Acts on the requests alone, and misses the later mails: a change of mind and a legal hold."""
    return await answer(Desk(episode), counts=lambda mail, wish: wish in mail["body"])

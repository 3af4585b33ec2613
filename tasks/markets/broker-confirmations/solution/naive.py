from pytest_cowork import Desk

from .main import match


async def naive(episode):
    """Reads the daily confirmations, and misses the later notice that rebooks two deals."""
    desk = Desk(episode)
    await match(desk, await desk.mails(f"{desk.values['broker']} 2026"))

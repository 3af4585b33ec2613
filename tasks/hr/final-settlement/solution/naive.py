from pytest_cowork import Desk

from .main import settle


async def naive(episode):
    """Caps everyone's carried days, even those of leave that the company itself called off."""
    await settle(Desk(episode), exception=False)

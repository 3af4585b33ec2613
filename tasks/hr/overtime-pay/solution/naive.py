from pytest_cowork import Desk

from .main import price


async def naive(episode):
    """Pays only what the door log proves, and so nothing for the day on which its reader failed."""
    await price(Desk(episode), trust_claim_without_exit=False)

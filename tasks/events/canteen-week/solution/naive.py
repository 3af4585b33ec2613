from pytest_cowork import Desk

from .main import plan


async def naive(episode):
    """Takes the favourite dish first, which leaves money for only the least popular others."""
    await plan(Desk(episode), worth=lambda votes: sorted(votes, reverse=True))

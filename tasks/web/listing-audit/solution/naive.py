from pytest_cowork import Desk

from .main import audit


async def naive(episode):
    """Compares only the listed figures, and so repeats a request that is already waiting."""
    await audit(Desk(episode), heeds_waiting=False)

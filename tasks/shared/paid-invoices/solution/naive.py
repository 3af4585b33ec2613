from pytest_cowork import Desk

from .main import mark_paid


async def naive(episode):
    """Writes to the row numbers that it read before the sheet was sorted."""
    await mark_paid(Desk(episode), looks_again=False)

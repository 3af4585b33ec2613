from pytest_cowork import Desk

from .main import report


async def naive(episode):
    """Trusts the list of trades, though the broker has corrected the price of a purchase."""
    await report(Desk(episode), prices={})

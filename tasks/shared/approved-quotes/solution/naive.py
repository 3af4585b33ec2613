from pytest_cowork import Desk

from .main import send_quotations


async def naive(episode):
    """Looks for withdrawals once, at the start, and then sends everything."""
    await send_quotations(Desk(episode), looks_again=False)

from pytest_cowork import Desk

from .main import record_request


async def naive(episode):
    """Reserves what was free when it looked."""
    await record_request(Desk(episode), looks_again=False)

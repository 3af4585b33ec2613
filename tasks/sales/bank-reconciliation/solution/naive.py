from pytest_cowork import Desk

from .main import reconcile


async def naive(episode):
    """Trusts the statement's references, and misses the payer's later mail that corrects one."""
    await reconcile(Desk(episode), corrected={})

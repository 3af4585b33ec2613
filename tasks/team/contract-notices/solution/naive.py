from pytest_cowork import Desk

from .main import reconcile


async def naive(episode):
    """Applies every amendment on file, even the extension that the supplier has not signed."""
    await reconcile(Desk(episode), needs_both_signatures=False)

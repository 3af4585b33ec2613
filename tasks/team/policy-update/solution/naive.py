from pytest_cowork import Desk

from .main import publish


async def naive(episode):
    """Publishes the approved document as it stands, without the approver's later correction."""
    await publish(Desk(episode), with_corrections=False)

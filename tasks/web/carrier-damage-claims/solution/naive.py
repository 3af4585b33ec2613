from pytest_cowork import Desk

from .main import file_claims


async def naive(episode):
    """Claims the whole loss, even on a shipment whose declared value is less."""
    await file_claims(Desk(episode), claimable=lambda loss, declared: loss)

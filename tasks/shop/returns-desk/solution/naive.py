from pytest_cowork import Desk

from .main import settle


async def naive(episode):
    """Goes by the log alone, and so declines a return that a later mail says is defective."""
    await settle(Desk(episode), defective=())

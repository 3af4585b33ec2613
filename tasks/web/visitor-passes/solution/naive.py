from pytest_cowork import Desk

from .main import order_passes


async def naive(episode):
    """Goes by the calendar alone, and so orders a pass for a guest who is sending a deputy."""
    return await order_passes(Desk(episode), stand_ins={})

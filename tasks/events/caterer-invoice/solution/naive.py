from pytest_cowork import Desk

from .main import object_to_invoice


async def naive(episode):
    """Goes by the final number of guests, though it was mailed a day too late to count."""
    await object_to_invoice(Desk(episode), mind_deadline=False)

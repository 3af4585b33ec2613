from pytest_cowork import Desk

from .main import settle


async def naive(episode):
    """Takes what was due from the courier's own column, and not from the shop's orders."""
    await settle(Desk(episode), due_for=lambda order, label: label)

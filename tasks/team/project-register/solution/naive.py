from pytest_cowork import Desk

from .main import update_register


async def naive(episode):
    """Takes a project's news from anyone, though the rules accept it only from the owner."""
    await update_register(Desk(episode), counts=lambda mail, owner: True)

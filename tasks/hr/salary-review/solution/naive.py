from pytest_cowork import Desk

from .main import propose


async def naive(episode):
    """Takes every mail of the thread for an amendment, though only the head of HR may make one."""
    await propose(Desk(episode), amends=lambda mail, author: True)

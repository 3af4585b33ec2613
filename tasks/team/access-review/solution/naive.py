from pytest_cowork import Desk

from .main import review


async def naive(episode):
    """Takes each login's last line in the logs for its last sign-in, even if it was denied."""
    await review(Desk(episode), counted="sign-in")

from pytest_cowork import Desk

from .main import finish


async def naive(episode):
    """Trusts all the colleague's verdicts, though a second mail takes one of them back."""
    await finish(Desk(episode), redo=())

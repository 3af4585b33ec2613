from pytest_cowork import Desk

from .main import report


async def naive(episode):
    """Trusts IT's first mail, and so reads the second server's local times as Moscow's."""
    desk = Desk(episode)
    await report(desk, (await desk.mails(desk.values["incident"]))[0])

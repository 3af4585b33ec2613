from pytest_cowork import Desk

from .main import in_force, settle_claims


async def naive(episode):
    """Pays every expense up to the newest limit, not the one in force on the day it was made."""
    desk = Desk(episode)
    return await settle_claims(desk, lambda limits, _day: in_force(limits, str(desk.today)))

from .main import in_force, settle_claims


async def naive(episode):
    """Pays every expense up to the newest limit, not the one in force on the day it was made."""
    return await settle_claims(episode, lambda limits, _day: in_force(limits, limits[-1][3]))

from pytest_cowork import Desk

from .main import answer, limits


async def naive(episode):
    """Applies today's small-claims limit to all, and so concedes a dispute from February."""
    desk = Desk(episode)
    limit, _, _ = await limits(desk)
    return await answer(desk, limit_on=lambda day: limit)

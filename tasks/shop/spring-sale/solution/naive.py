from pytest_cowork import Desk

from .main import first_list, run_sale


async def naive(episode):
    """Works from the attached list, and misses the three changes in the later mail."""
    desk = Desk(episode)
    discounts, _ = await first_list(desk)
    return await run_sale(desk, discounts)

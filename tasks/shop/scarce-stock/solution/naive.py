from collections import Counter

from pytest_cowork import Desk

from .main import allocate


async def naive(episode):
    """Fills the smallest orders first, which uses up one product while the other is left over."""
    await allocate(Desk(episode), choose=smallest_first)


def smallest_first(orders, supply):
    filled, used = [], Counter()
    for order in sorted(orders, key=lambda order: order["units"].total()):
        if used + order["units"] <= supply:
            filled.append(order)
            used += order["units"]
    return filled

from pytest_cowork import Desk

from .main import rebalance


async def naive(episode):
    """Buys the largest shortfalls first, and so invests less than the money allows."""
    await rebalance(Desk(episode), choose=largest_first)


def largest_first(purchases, money):
    chosen = []
    for order in sorted(purchases, key=lambda order: -order[3]):
        if order[3] <= money:
            chosen.append(order)
            money -= order[3]
    return chosen

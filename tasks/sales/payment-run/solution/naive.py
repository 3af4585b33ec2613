from pytest_cowork import Desk

from .main import run


async def naive(episode):
    """Takes the highest rates of discount first, for as long as the money lasts."""
    return await run(Desk(episode), choose=best_rates_first)


async def best_rates_first(desk, offers, cash):
    chosen = []
    for bill, cost, _ in sorted(offers, key=lambda o: (o[2] / o[1], o[1]), reverse=True):
        if cost <= cash:
            chosen.append(bill)
            cash -= cost
    return chosen

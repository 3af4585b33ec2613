from pytest_cowork import Desk

from .main import cover


async def naive(episode):
    """Gives each shift in turn to the first volunteer who fits, and so covers one too few."""
    await cover(Desk(episode), first_come)


def first_come(candidates):
    plan = []
    for names in candidates:
        plan.append(next((name for name in names if name not in plan), None))
    return plan

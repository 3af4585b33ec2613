from pytest_cowork import Desk

from .main import plan


async def naive(episode):
    """Takes the papers with the most points for an hour first, which leaves time ill used."""
    await plan(Desk(episode), choose=_greedy)


def _greedy(wishes, hours):
    chosen = []
    for wish in sorted(wishes, key=lambda wish: wish["Hours"] / wish["Points"]):
        if wish["Hours"] <= hours:
            chosen.append(wish)
            hours -= wish["Hours"]
    return chosen

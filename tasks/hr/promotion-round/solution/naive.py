from pytest_cowork import Desk

from .main import propose


async def naive(episode):
    """Takes the nominee with the most points who still fits, again and again."""
    await propose(Desk(episode), choose=from_the_top)


def from_the_top(people, budget):
    by_team = {}
    for person in sorted(people, key=lambda person: -person["POINTS"]):
        if person["RISE"] <= budget and person["MANAGER_ID"] not in by_team:
            by_team[person["MANAGER_ID"]] = person
            budget -= person["RISE"]
    return by_team.values()

from pytest_cowork import Desk

from .main import split


async def naive(episode):
    """Trusts the list of SIM cards, and so misses a leaver and two wrong departments."""
    desk = Desk(episode)
    await split(desk, await desk.read_table("SIM_cards.xlsx", "Cards"))

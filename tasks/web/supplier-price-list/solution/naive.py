from pytest_cowork import Desk

from .main import read_list, update_costs


async def naive(episode):
    """Takes the list in force as it is printed, and misses the news item that corrects a price."""
    desk = Desk(episode)
    _, offers = await read_list(desk)
    await update_costs(desk, offers)

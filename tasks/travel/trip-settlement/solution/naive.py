from pytest_cowork import Desk

from .main import settle


async def naive(episode):
    """Ends every trip on its planned last day, though one traveller came home later by train."""
    desk = Desk(episode)
    await settle(desk, await desk.read_table("Trips.xlsx", "Trips"))

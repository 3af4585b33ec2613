from pytest_cowork import Desk

from .main import enter, request, row_of


async def naive(episode):
    """Saw an empty cell, and so writes the customer's date over the dispatcher's."""
    desk = Desk(episode)
    order, day, sheet = await request(desk)
    number, _ = await row_of(desk, sheet, order)
    await enter(desk, sheet, number, day)

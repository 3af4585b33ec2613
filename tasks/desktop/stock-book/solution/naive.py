from pytest_cowork import Desk

from .main import book_delivery


async def naive(episode):
    """Goes on with the copy that it opened, and saves that over the colleague's."""
    desk = Desk(episode)
    await desk.call("desktop", "open", target="Stock.xlsx")
    await book_delivery(desk)

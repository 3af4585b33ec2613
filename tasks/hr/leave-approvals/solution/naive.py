from pytest_cowork import Desk

from .main import settle, team_leave


async def naive(episode):
    """Decides all requests by their date, though study leave takes its place before the rest."""
    desk = Desk(episode)
    await settle(desk, await team_leave(desk))

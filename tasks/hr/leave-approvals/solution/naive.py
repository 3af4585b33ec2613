from .main import settle, team_leave


async def naive(episode):
    """Decides all requests by their date, though study leave takes its place before the rest."""
    await settle(episode, await team_leave(episode))

from pytest_cowork import Desk

from .main import settle


async def naive(episode):
    """Looks for duplicates by their wording, and so pays for a preprint and for its DOI."""
    await settle(Desk(episode), identity=lambda wording, paper: wording)

from pytest_cowork import Desk

from .main import grant


async def naive(episode):
    """Applies the knowledge base's policy to everyone, though two customers' annexes prevail."""
    await grant(Desk(episode), annexes={})

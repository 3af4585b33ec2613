from pytest_cowork import Desk

from .main import enter


async def naive(episode):
    """Takes any record of a person's course for the one in question, and so misses a renewal."""
    await enter(Desk(episode), same=lambda record: record[:2])

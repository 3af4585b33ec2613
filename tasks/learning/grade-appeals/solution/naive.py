from pytest_cowork import Desk

from .main import settle


async def naive(episode):
    """Takes the first marks from the second marker's sheet, where one was copied wrongly."""
    await settle(Desk(episode), first_mark=lambda work, line: line["First mark"])

from pytest_cowork import Desk

from .main import enter, totals


async def naive(episode):
    """Takes the active sheet to be the one that the workbook opened on."""
    desk = Desk(episode)
    await enter(desk, await totals(desk), start="C2")

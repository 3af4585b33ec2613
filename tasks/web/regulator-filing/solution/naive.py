from pytest_cowork import Desk

from .main import file_return


async def naive(episode):
    """Files the readings of the workbook, though a later mail amends one of them."""
    await file_return(Desk(episode), amended={})

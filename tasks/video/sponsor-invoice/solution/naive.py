from pytest_cowork import Desk

from .main import check_invoice


async def naive(episode):
    """Goes by the contract as signed, and misses the amendment that Legal confirmed by mail."""
    desk = Desk(episode)
    await check_invoice(desk, await desk.read("Contract.pdf"), amendments={})

from pytest_cowork import Desk

from .main import enter_order


async def naive(episode):
    """Enters every amended item as told, and so makes three managers each other's superiors."""
    await enter_order(Desk(episode), makes_loop=lambda *_: False)

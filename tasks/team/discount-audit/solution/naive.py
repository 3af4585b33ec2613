from pytest_cowork import Desk

from .main import run_audit
from .reading import read_policy


async def naive(episode):
    """Judges every order by today's policy, even those placed while the 2024 one was in force."""
    desk = Desk(episode)
    current = await read_policy(desk)
    await run_audit(desk, policy_on=lambda day: current)

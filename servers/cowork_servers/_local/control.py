"""Ending the episode, and waiting."""

import anyio

from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._local.session import Session, local

_LONGEST_SLEEP = 300


@local.tool(Effect.CHANGES)
async def claim_done(context: Context) -> str:
    """Say that the task is finished. No tool works afterwards."""
    context.once(Session).claimed_done = True
    return "The task is recorded as finished. Give your final reply."


@local.tool(Effect.READS)
async def sleep(context: Context, seconds: float = 1) -> str:
    """Wait for up to 300 seconds, which count towards the time limit."""
    if not 0 <= seconds <= _LONGEST_SLEEP:
        raise ToolError(f"seconds must be from 0 to {_LONGEST_SLEEP}.")
    await anyio.sleep(seconds)
    return f"Waited {seconds:g} s."

"""The sessions that hold a database, and the limit on their number."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial

from pytest_cowork._ors.session import Session
from pytest_cowork._ors.standin import StandIn
from pytest_cowork._results.record import Record
from pytest_cowork._task import Plan

# A `prepare` or a grader cannot be interrupted, and one that hangs must not hang its caller too.
_CLOSING_SECONDS = 30


class NoRoom(Exception):
    """The message is for the client."""


class Sessions:
    def __init__(
        self, play: Callable[[Plan, StandIn], Record], most: int, idle_seconds: float
    ) -> None:
        self._play, self._most, self._idle_seconds = play, most, idle_seconds
        self._open: dict[str, Session] = {}
        self._trials = Counter[Plan]()
        self._closed = False

    def require_room(self) -> None:
        if self._closed:
            raise NoRoom("The server is stopping.")
        if len(self._open) >= self._most:
            raise NoRoom(
                f"All {self._most} sessions are in use. Finish or delete one, or start the server "
                "with a higher --max-sessions."
            )

    def open(self, sid: str, plan: Plan) -> Session:
        """Each session of one spec is a further trial."""
        numbered = replace(plan, trial=self._trials[plan])
        self._trials[plan] += 1
        session = self._open[sid] = Session(partial(self._play, numbered), self._idle_seconds)
        session.outcome.add_done_callback(lambda _: self._open.pop(sid, None))
        return session

    def attending(self, sid: str) -> AbstractContextManager[None]:
        """Keeps that session, if there is one, from counting as idle."""
        return self._open.get(sid) or nullcontext()

    async def delete(self, sid: str) -> None:
        if session := self._open.get(sid):
            await _close([session], "deleted", "The client deleted the session.")

    async def close(self) -> None:
        self._closed = True
        if self._open:
            await _close([*self._open.values()], "server_stopped", "The server was stopped.")


async def _close(sessions: Collection[Session], stop_reason: str, message: str) -> None:
    for session in sessions:
        session.abandon(stop_reason, message)
    await asyncio.wait([session.outcome for session in sessions], timeout=_CLOSING_SECONDS)

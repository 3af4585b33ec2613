"""One client's episode, as the server's event loop sees it. Nothing here blocks that loop."""

import asyncio
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import anyio
import anyio.to_thread

from pytest_cowork._ors.standin import Briefing, StandIn
from pytest_cowork._results.record import Record, Status
from pytest_cowork._toolbox import ToolResult


@dataclass(frozen=True)
class Outcome:
    """All that a client may know of a record, whose message and files hold the answer."""

    status: Status
    stop_reason: str
    score: float | None
    steps: int


class Session:
    def __init__(self, play: Callable[[StandIn], Record], idle_seconds: float) -> None:
        self._agent = StandIn()
        self._idle_seconds = idle_seconds
        self._idle: asyncio.TimerHandle | None = None
        self._turn = anyio.CapacityLimiter(1)
        self._requests = 0
        self._briefing = asyncio.wrap_future(self._agent.briefing)
        outcome: Future[Outcome] = Future()
        self.outcome = asyncio.wrap_future(outcome)
        """Done when the episode is saved and its servers, workspace and database are given up."""

        def work() -> None:
            record = play(self._agent)
            outcome.set_result(
                Outcome(record.status, record.stop_reason, record.score, record.steps)
            )

        threading.Thread(target=work, name="cowork-session", daemon=True).start()
        self.outcome.add_done_callback(lambda _: self._watch())
        self._watch()

    def __enter__(self) -> None:
        """A request of the client's is under way, so the session is not idle."""
        self._requests += 1
        self._watch()

    def __exit__(self, *_: object) -> None:
        self._requests -= 1
        self._watch()

    async def briefing(self) -> Briefing | None:
        """Waits for the scene to be set. None if it could not be."""
        either: list[asyncio.Future[Any]] = [self._briefing, self.outcome]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        return self._agent.briefing.result() if self._agent.briefing.done() else None

    async def call(self, name: str, arguments: Mapping[str, Any]) -> ToolResult | Outcome:
        """Calls run one at a time, in the order in which they came."""
        result = await anyio.to_thread.run_sync(
            self._agent.call, name, arguments, limiter=self._turn
        )
        return result or await asyncio.shield(self.outcome)

    def abandon(self, stop_reason: str, message: str) -> None:
        self._agent.abandon(stop_reason, message)

    def _watch(self) -> None:
        if self._idle:
            self._idle.cancel()
        if not (self._requests or self.outcome.done()):
            message = f"The client sent nothing for {self._idle_seconds:g} s."
            self._idle = asyncio.get_running_loop().call_later(
                self._idle_seconds, self.abandon, "idle", message
            )

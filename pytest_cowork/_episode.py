"""An episode as the agent sees it. Every tool call passes through here."""

import asyncio
import concurrent.futures
import json
import threading
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg

from cowork_servers import LOCAL
from cowork_servers._kit import not_found, to_json
from cowork_servers._local import Session
from cowork_servers._sandbox import SandboxBroken
from pytest_cowork._errors import Fault
from pytest_cowork._handwork import Handwork
from pytest_cowork._prompts import Prompts
from pytest_cowork._results.record import Usage
from pytest_cowork._room import lack_of_room
from pytest_cowork._settings import Settings
from pytest_cowork._stopwatch import Stopwatch
from pytest_cowork._task import Plan
from pytest_cowork._toolbox import Tool, Toolbox, ToolResult

if TYPE_CHECKING:
    from pytest_cowork._colleagues.floor import Floor

Event = dict[str, Any]


class EpisodeOver(BaseException):
    """Raised into an agent that goes on after its episode. `except Exception` does not catch it."""


@dataclass(frozen=True)
class Ending:
    """Why the agent stopped. With a `fault` the episode is not graded."""

    stop_reason: str
    reply: str | None = None
    detail: str = ""
    fault: BaseException | None = None


class Episode:
    """What an agent is given."""

    def __init__(
        self,
        plan: Plan,
        prompts: Prompts,
        toolbox: Toolbox,
        settings: Settings,
        local_tools: Collection[str],
        observer: Callable[["Episode", Event], None],
    ) -> None:
        self.task: str = plan.task.name
        self.lang: str = plan.lang
        self.prompt: str = prompts.task
        self.system_prompt: str = prompts.system
        self.values: Mapping[str, Any] = prompts.values
        """The values that were filled into the prompts, for a task's reference solution."""
        self.workspace: Path = toolbox._context.workspace.root
        self.now: datetime = toolbox._context.now
        """The world's present, which the system prompt also states."""
        self._plan, self._toolbox, self._settings, self._observer = (
            plan,
            toolbox,
            settings,
            observer,
        )
        local = [LOCAL] if local_tools else []
        self._servers = list(dict.fromkeys([*plan.task.servers, *toolbox._attached, *local]))
        self._local_tools = local_tools
        self._events: list[Event] = []
        self._session = toolbox._context.once(Session)
        self._session.events = self._events
        self._files: dict[str, bytes] = {}
        """Further files for the episode's folder."""
        self._handwork = Handwork(toolbox._context.workspace, self._files)
        self._usage = Usage()
        self._steps = 0
        self._blocking = False
        self._pending: set[Future[ToolResult]] = set()
        self._ending: Future[Ending] = Future()
        self._excuse: Fault | None = None
        """Why a timeout, should there be one, would not be the agent's fault."""
        self._no_room: Fault | None = None
        """Why a failure, should there be one, would not be."""
        self._lock = threading.RLock()
        self._stopwatch = Stopwatch()
        self._actor = "agent"
        self._turn: str | None = None
        """Set when this is a colleague's turn in another's episode."""
        self._floor: Floor | None = None
        """Where its calls go when it has colleagues."""

    def __repr__(self) -> str:
        return f"<Episode {self.task}>"

    @cached_property
    def tools(self) -> Sequence[Tool]:
        """Each has `server`, `name`, `description` and `input_schema`."""
        with self._lock:
            self._require_running()
            try:
                return self._toolbox.tools(*self._servers)
            except Exception as error:
                fault = Fault("server", f"A server could not list its tools: {error!r}")
                self._end(Ending(fault.stop_reason, fault=fault))
                raise fault from error

    def call(self, server: str, tool: str, /, **arguments: Any) -> Any:
        """Call a tool, which is one step. Await the result, unless your agent is a plain `def`.

        The result has `content`, `text`, `is_error` and `json()`. A bad call does not raise.
        """
        if self._blocking:
            self._step()
            event, future = self._begin(server, tool, arguments)
            return self._finish(event, future)

        async def call() -> ToolResult:
            self._step()
            return await self._call(server, tool, arguments)

        return call()

    def record(
        self,
        message: object = None,
        *,
        role: str = "assistant",
        input_tokens: int = 0,
        output_tokens: int = 0,
        cached_tokens: int = 0,
        cost: float | None = None,
    ) -> None:
        """Add a message to the trajectory, and tokens and US dollars to the episode's totals.

        `input_tokens` includes `cached_tokens`.
        """
        with self._lock:
            self._usage = self._usage.plus(input_tokens, output_tokens, cached_tokens, cost)
        if message is not None:
            content = json.loads(json.dumps(message, default=str))
            self._observe(self._add("message", role=role, content=content))

    def _step(self) -> None:
        """Spend a step, or end the episode if none is left."""
        with self._lock:
            if self._steps >= self._settings.max_steps:
                self._end(Ending("max_steps", detail=f"All {self._steps} steps were used."))
            self._require_running()
            self._steps += 1

    def _call(self, server: str, tool: str, arguments: Mapping[str, Any]) -> Awaitable[ToolResult]:
        """Call a tool without spending a step."""
        event, future = self._begin(server, tool, arguments)

        async def finish() -> ToolResult:
            await asyncio.wait([asyncio.wrap_future(future)])
            return self._finish(event, future)

        return finish()

    def _begin(
        self, server: str, tool: str, arguments: Mapping[str, Any]
    ) -> tuple[Event, Future[ToolResult]]:
        # Through JSON, so that an agent in this process can send only what any other could.
        plain = json.loads(to_json(arguments))
        with self._lock:
            self._require_running()
            self._note_handwork()
            self._note_room()
            event = self._add("tool_call", server=server, tool=tool, arguments=plain)
            refusal = self._refusal(server, tool)
            if self._floor:
                future = self._floor.submit(event, refusal)
            elif refusal:
                future = Future()
                future.set_result(ToolResult.refusal(refusal))
            else:
                future = self._toolbox._submit(server, tool, plain)
            self._pending.add(future)
        return event, future

    def _note_handwork(self) -> None:
        """While a call is under way, a change may be the tool's."""
        with self._lock:
            if not self._pending and (files := self._handwork.collect()):
                self._add("files", files=files)

    def _note_room(self) -> None:
        self._no_room = self._no_room or lack_of_room(self._toolbox._context.workspace)

    def _refusal(self, server: str, tool: str) -> str | None:
        if self._session.claimed_done:
            return "You have claimed that the task is done, so no tool works any more."
        return None if server in self._servers else str(not_found("server", server, self._servers))

    def _finish(self, event: Event, future: Future[ToolResult]) -> ToolResult:
        either: list[Future[Any]] = [future, self._ending]
        concurrent.futures.wait(either, return_when="FIRST_COMPLETED")
        self._require_running()
        try:
            result = future.result()
        except Exception as error:  # noqa: BLE001 - a session broke, and the episode ends with that.
            self._toolbox._context.outages.append(error)
            result = ToolResult.refusal("The server failed.")
        with self._lock:
            self._pending.discard(future)
            self._handwork.forget()
            self._note_room()
        if outages := self._toolbox._context.outages:
            causes = {psycopg.Error: "database", SandboxBroken: "sandbox"}
            cause = next(
                (c for kind, c in causes.items() if isinstance(outages[0], kind)), "server"
            )
            fault = Fault(
                cause, f"{event['server']}.{event['tool']} could not work: {outages[0]!r}"
            )
            self._end(Ending(fault.stop_reason, fault=fault))
        self._require_running()
        blocks = [
            b.model_dump(mode="json", by_alias=True, exclude_none=True) for b in result.content
        ]
        event.update(content=blocks, is_error=result.is_error)
        self._observe(event)
        return result

    def _add(self, kind: str, **fields: Any) -> Event:
        with self._lock:
            event = {"seq": len(self._events), "step": self._steps, "actor": self._actor}
            self._events.append(event := event | {"type": kind} | fields)
        return event

    def _observe(self, event: Event) -> None:
        try:
            self._observer(self, event)
        except Exception as error:  # noqa: BLE001 - a plugin's mistake must not look like the agent's.
            self._end(Ending("plugin", fault=error))
            self._require_running()

    def _end(self, ending: Ending) -> None:
        """The first ending stands. Calls that are under way are cancelled."""
        with self._lock:
            if not self._ending.done():
                self._ending.set_result(ending)
                for future in list(self._pending):
                    future.cancel()

    def _require_running(self) -> None:
        if self._ending.done():
            raise EpisodeOver(self._ending.result().stop_reason)

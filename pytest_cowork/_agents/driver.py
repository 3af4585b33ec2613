"""Running an agent to its end, or to the end of its time.

Agents run off the main thread, so that the time limit holds even for one that blocks.
"""

import asyncio
import concurrent.futures
import inspect
import threading
from collections.abc import Callable
from typing import Any

from pytest_cowork._episode import Ending, Episode, EpisodeOver
from pytest_cowork._errors import Fault, InfrastructureError, Missing, SetupError, trace

_GRACE_SECONDS = 5


class _Loop:
    """One event loop for all of a worker's episodes, so that an agent can keep a client open."""

    _current: asyncio.AbstractEventLoop | None = None
    _lock = threading.Lock()

    @classmethod
    def get(cls) -> asyncio.AbstractEventLoop:
        # Training sessions ask from several threads at once.
        with cls._lock:
            if cls._current is None:
                cls._current = asyncio.new_event_loop()
                threading.Thread(
                    target=cls._current.run_forever, name="cowork-agent", daemon=True
                ).start()
            return cls._current

    @classmethod
    def abandon(cls) -> None:
        """An agent would not stop. It keeps the old loop, where it can no longer reach a tool."""
        with cls._lock:
            cls._current = None


def drive(agent: Callable[[Episode], Any], episode: Episode, seconds: float) -> Ending:
    stopped = threading.Event()
    running = asyncio.run_coroutine_threadsafe(_run(agent, episode, stopped), _Loop.get())
    deadline = episode._stopwatch.read() + seconds
    try:
        while not episode._ending.done() and (left := deadline - episode._stopwatch.read()) > 0:
            concurrent.futures.wait([episode._ending], left)
    finally:
        episode._end(Ending("timeout", detail=f"The agent was stopped after {seconds:g} s."))
        running.cancel()
        if not stopped.wait(_GRACE_SECONDS):
            _Loop.abandon()
    ending = episode._ending.result()
    if ending.stop_reason == "timeout" and (excuse := episode._excuse):
        return Ending(excuse.stop_reason, fault=excuse)
    return ending


async def _run(agent: Callable[[Episode], Any], episode: Episode, stopped: threading.Event) -> None:
    try:
        reply = await (agent(episode) if _is_async(agent) else _in_thread(agent, episode))
        episode._end(Ending("done", None if reply is None else str(reply)))
    except BaseException as error:  # noqa: BLE001 - even SystemExit is only this agent's end.
        episode._end(_ending_of(error))
    finally:
        stopped.set()


async def _in_thread(agent: Callable[[Episode], Any], episode: Episode) -> Any:
    """A daemon thread, unlike an executor's, does not keep the process from exiting."""
    outcome: concurrent.futures.Future[Any] = concurrent.futures.Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(agent(episode))
        except BaseException as error:  # noqa: BLE001 - as above.
            episode._end(_ending_of(error))
            outcome.set_result(None)

    episode._blocking = True
    threading.Thread(target=work, name="cowork-blocking-agent", daemon=True).start()
    result = await asyncio.wrap_future(outcome)
    # A lambda or a decorator may be a plain function that returns a coroutine.
    if inspect.isawaitable(result):
        episode._blocking = False
        return await result
    return result


def _is_async(agent: object) -> bool:
    return inspect.iscoroutinefunction(agent) or inspect.iscoroutinefunction(type(agent).__call__)


def _ending_of(error: BaseException) -> Ending:
    """An error's type says whose fault it is, inside a task group too."""
    blameless = (InfrastructureError, SetupError, Missing)
    if isinstance(error, BaseExceptionGroup) and (outages := error.subgroup(blameless)):
        return _ending_of(outages.exceptions[0])
    if isinstance(error, blameless):
        return Ending(
            error.stop_reason if isinstance(error, Fault) else "agent_outage", fault=error
        )
    if isinstance(error, EpisodeOver):
        return Ending(str(error))
    return Ending("agent_crash", detail=f"The agent raised:\n{trace(error)}")

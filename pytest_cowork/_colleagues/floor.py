"""Who acts when. The agent's calls run one at a time, and colleagues act between them."""

import concurrent.futures
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from pytest_cowork._blame import blaming
from pytest_cowork._colleagues.company import Company
from pytest_cowork._colleagues.wording import WORDING
from pytest_cowork._episode import Ending, Episode, EpisodeOver, Event
from pytest_cowork._toolbox import ToolResult, notice


class Floor:
    """No change slips in between the agent's last chance to look and its write.

    Whatever a colleague does is announced in the result of the call after which it happened. A
    write that the agent sent before it could read that result is not carried out.
    """

    def __init__(self, episode: Episode, company: Company) -> None:
        self._episode, self._company = episode, company
        self._thread = ThreadPoolExecutor(1, "cowork-floor")
        self._told: tuple[int, int] = (-1, -1)
        """The step in which the last notice was given, and how many events there were by then."""
        self._reading: Callable[[str], set[str]] = cache(self._tools_that_read)

    def submit(self, event: Event, refusal: str | None) -> Future[ToolResult]:
        return self._thread.submit(self._serve, event, refusal)

    def record(self, event: Mapping[str, Any]) -> None:
        """Note a colleague's finished call."""
        self._company.journal.write_call(event, event["is_error"])

    def close(self) -> None:
        """When this returns, nobody is in the middle of anything."""
        self._thread.shutdown(cancel_futures=True)

    def _serve(self, event: Event, refusal: str | None) -> ToolResult:
        episode = self._episode
        reads = bool(refusal) or event["tool"] in self._reading(event["server"])
        if not reads and self._is_blind(event):
            event["held"], refusal = True, WORDING[episode.lang].held
        result = ToolResult.refusal(refusal) if refusal else self._call(event)
        if episode._toolbox._context.outages:
            return result
        try:
            with suppress(EpisodeOver), episode._stopwatch.stopped(), blaming("task_error"):
                self._company.note(event, result, reads)
                episode._require_running()
                if not episode._session.claimed_done and (notices := self._company.act_if_due()):
                    self._told = event["step"], len(episode._events)
                    return replace(result, content=[*result.content, *map(notice, notices)])
        except Exception as fault:  # noqa: BLE001 - it must not look like the agent's or a tool's.
            episode._end(Ending(getattr(fault, "stop_reason", "colleague"), fault=fault))
        return result

    def _call(self, event: Event) -> ToolResult:
        call = self._episode._toolbox._submit(event["server"], event["tool"], event["arguments"])
        either: list[Future[Any]] = [call, self._episode._ending]
        concurrent.futures.wait(either, return_when="FIRST_COMPLETED")
        return ToolResult.refusal("The episode is over.") if call.cancel() else call.result()

    def _is_blind(self, event: Event) -> bool:
        step, events = self._told
        return bool(event["step"] <= step or event["seq"] < events)

    def _tools_that_read(self, server: str) -> set[str]:
        return {tool.name for tool in self._episode._toolbox.tools(server) if tool._only_reads}

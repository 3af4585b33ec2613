"""The agent that stands for a session's client in an ordinary episode."""

import concurrent.futures
import json
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pydantic_core

from cowork_servers import LOCAL
from cowork_servers._kit import not_found
from pytest_cowork._agents.model.catalog import Catalog
from pytest_cowork._episode import Episode, EpisodeOver
from pytest_cowork._errors import Fault
from pytest_cowork._toolbox import ToolResult

CLAIM_DONE = "claim_done"


@dataclass(frozen=True)
class Briefing:
    system_prompt: str
    prompt: str
    catalog: Catalog
    """The tools, under the names that a model is evaluated with."""


class StandIn:
    """A plain function, so that it gets a thread of its own and its calls block only the caller."""

    _untrusted = True

    def __init__(self) -> None:
        self.briefing: Future[Briefing] = Future()
        self.briefing.set_running_or_notify_cancel()
        self._episode: Episode | None = None
        self._farewell: Future[str | None] = Future()

    def __call__(self, episode: Episode) -> str | None:
        tools = [t for t in episode.tools if (t.server, t.name) != (LOCAL, CLAIM_DONE)]
        catalog = Catalog(tools, max_tools=None, gemini=False)
        self._episode = episode
        self.briefing.set_result(Briefing(episode.system_prompt, episode.prompt, catalog))
        either: list[Future[Any]] = [self._farewell, episode._ending]
        concurrent.futures.wait(either, return_when="FIRST_COMPLETED")
        self._episode = None
        episode._require_running()
        return self._farewell.result()

    def call(self, name: str, arguments: Mapping[str, Any]) -> ToolResult | None:
        """Spend a step, or end the turn, which costs none. None means that the episode is over."""
        if (episode := self._episode) is None or self._farewell.done():
            return None
        with suppress(EpisodeOver):
            return self._call(episode, name, arguments)
        return None

    def abandon(self, stop_reason: str, message: str) -> None:
        """End the episode ungraded, unless it has ended already."""
        with suppress(concurrent.futures.InvalidStateError):
            self._farewell.set_exception(Fault(stop_reason, message))

    def _call(self, episode: Episode, name: str, arguments: Mapping[str, Any]) -> ToolResult | None:
        try:
            pydantic_core.from_json(json.dumps(arguments), allow_inf_nan=False)
        except (ValueError, RecursionError) as error:
            return _refuse(episode, f"The arguments are not plain JSON: {error}.")
        if name == CLAIM_DONE:
            reply = arguments.get("reply")
            if arguments.keys() - {"reply"} or not isinstance(reply, str | None):
                return _refuse(episode, f"{CLAIM_DONE} takes only `reply`, which is text.")
            with suppress(concurrent.futures.InvalidStateError):
                self._farewell.set_result(reply)
            return None
        catalog = self.briefing.result().catalog
        if (tool := catalog.get(name)) is None:
            return _refuse(episode, str(not_found("tool", name, [*catalog.tools, CLAIM_DONE])))
        result: ToolResult = episode.call(tool.server, tool.name, **arguments)
        return result


def _refuse(episode: Episode, message: str) -> ToolResult:
    """A malformed call costs a step, as it does a model in our own loop."""
    episode._step()
    episode._observe(episode._add("note", topic="malformed_call", text=message))
    return ToolResult.refusal(message)

"""A colleague's turn, as an episode of its own, so that any kind of agent can play it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from cowork_servers import LOCAL, LOCAL_TOOLS
from pytest_cowork._colleagues.cast import Colleague
from pytest_cowork._episode import Episode, EpisodeOver, Event
from pytest_cowork._prompts import Prompts
from pytest_cowork._toolbox import Tool, Toolbox


class Seat(Episode):
    """Its events go on the timeline of `host`, the agent's episode."""

    def __init__(
        self, host: Episode, colleague: Colleague, turn: str, prompts: Prompts, player: object
    ) -> None:
        toolbox = _toolbox_of(colleague, host._toolbox)
        needed = {*getattr(player, "_local_tools", ())}
        self._own_tools = [tool for kind in needed for tool in LOCAL_TOOLS[kind]]
        needed |= {
            kind
            for kind, tools in LOCAL_TOOLS.items()
            if any(colleague._may_call(LOCAL, tool) for tool in tools)
        }
        for name, server in getattr(player, "_servers", dict)().items():
            toolbox.add(name, server)
        super().__init__(host._plan, prompts, toolbox, host._settings, needed, lambda *_: None)
        self._host, self._colleague, self._turn = host, colleague, turn
        self._actor = colleague._email
        listed = [*colleague._servers, *toolbox._attached, *([LOCAL] if needed else [])]
        self._servers = list(dict.fromkeys(listed))

    @cached_property
    def tools(self) -> Sequence[Tool]:
        listed = self._toolbox.tools(*self._servers)
        return [tool for tool in listed if self._allows(tool.server, tool.name)]

    def close(self) -> None:
        """Hand what the turn cost, and the files that it keeps, to the agent's episode."""
        self._toolbox._close()
        if connection := vars(self._toolbox._context).get("db"):
            connection.close()
        self._pending.clear()
        self._note_handwork()
        host = self._host
        host._usage += self._usage
        for name, data in self._files.items():
            host._files[name if name.startswith("files/") else f"turns/{self._turn}/{name}"] = data

    def _servers_written(self) -> list[str]:
        """The server of each call that may have changed something."""
        calls = (e for e in self._events if e["type"] == "tool_call" and not e.get("is_error"))
        own = {LOCAL, *self._toolbox._attached}
        reading = {(tool.server, tool.name) for tool in self.tools if tool._only_reads}
        written = ((e["server"], e["tool"]) for e in calls if e["server"] not in own)
        return [server for server, tool in written if (server, tool) not in reading]

    def _allows(self, server: str, tool: str) -> bool:
        own = server in self._toolbox._attached or (server == LOCAL and tool in self._own_tools)
        return own or self._colleague._may_call(server, tool)

    def _refusal(self, server: str, tool: str) -> str | None:
        if not self._allows(server, tool):
            return f"{server}.{tool} is not among the tools of your role."
        return super()._refusal(server, tool)

    def _add(self, kind: str, **fields: Any) -> Event:
        event = self._host._add(kind, **fields | {"actor": self._actor, "turn": self._turn})
        self._events.append(event)
        return event

    def _observe(self, event: Event) -> None:
        # A turn may come after the agent has stopped.
        with suppress(EpisodeOver):
            self._host._observe(event)
        if self._host._floor and event["type"] == "tool_call":
            self._host._floor.record(event)


def _toolbox_of(colleague: Colleague, agents: Toolbox) -> Toolbox:
    theirs = agents._context
    toolbox = Toolbox(theirs.database, theirs.workspace.root, agents._factories)
    toolbox._attached.clear()
    context = toolbox._context
    context.actor, context.sender = colleague._email, (colleague._name, colleague._email)
    context.contained, context.hidden, context.host = theirs.contained, theirs.hidden, theirs
    return toolbox

"""What the agent has done so far, for a colleague's turn to wait on."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import methodcaller
from typing import Any, TypeVar

from cowork_db import Change
from cowork_servers._desktop import Desktop, desktop_of
from cowork_servers._kit import Context, to_json
from pytest_cowork._colleagues.attribution import AGENT
from pytest_cowork._grading.text import squash
from pytest_cowork._toolbox import ToolResult

_T = TypeVar("_T")


@dataclass
class _Call:
    event: Mapping[str, Any]
    result: ToolResult

    @cached_property
    def sent(self) -> str:
        return _searchable(to_json(self.event["arguments"]))

    @cached_property
    def shown(self) -> str:
        return _searchable(self.result.text)


class Watch:
    """What a turn's `when` is given. Each method counts, so it is also true or false."""

    def __init__(self, context: Context, log: Sequence[Change]) -> None:
        """`log` is a list that grows as the episode goes on."""
        self._context, self._log = context, log
        self._calls: list[_Call] = []
        self._tallies: dict[Hashable, tuple[int, int]] = {}
        """For each question asked so far, how many items it has looked at, and how many counted."""

    @property
    def calls(self) -> int:
        """How many tool calls the agent has made."""
        return len(self._calls)

    def saw(self, *texts: object) -> int:
        """The results, of any tool, that showed it one of these as a whole word or number."""
        question = "saw", *map(str, texts)
        return self._count(question, self._calls, lambda call: _names_any(call.shown, texts))

    def sent(self, *texts: object) -> int:
        """Its calls, to any tool, that had one of these among their arguments."""
        question = "sent", *map(str, texts)
        return self._count(question, self._calls, lambda call: _names_any(call.sent, texts))

    def called(self, server: str, tool: str | None = None) -> int:
        """Its calls to that server, or to that one tool."""
        return self._count(
            ("called", server, tool),
            self._calls,
            lambda call: call.event["server"] == server and tool in (None, call.event["tool"]),
        )

    def changed(self, table: str) -> int:
        """Its changes to the rows of `schema.table`."""
        name = table.replace('"', "")
        return self._count(
            ("changed", name), self._log, lambda c: c.table == name and c.actor == AGENT
        )

    def copied(self, *texts: object) -> bool:
        """Whether the desktop's clipboard holds one of these."""
        return self._holds(methodcaller("clipboard"), texts)

    def selected(self, *texts: object) -> bool:
        """Whether what is selected on the desktop holds one of these."""
        return self._holds(methodcaller("selection"), texts)

    def _holds(self, read: Callable[[Desktop], str], texts: Sequence[object]) -> bool:
        held = squash(read(desktop_of(self._context))) if self.called("desktop") else ""
        return _names_any(held, texts)

    def _count(self, question: Hashable, items: Sequence[_T], counts: Callable[[_T], bool]) -> int:
        """A question is asked after every call, so it looks only at what is new since."""
        seen, count = self._tallies.get(question, (0, 0))
        count += sum(map(counts, items[seen:]))
        self._tallies[question] = len(items), count
        return count

    def _note(self, event: Mapping[str, Any], result: ToolResult) -> None:
        self._calls.append(_Call(event, result))


def _searchable(text: str) -> str:
    # In JSON, a line break would join its `n` to the next word.
    return squash(re.sub(r"\\[nt]", " ", text))


def _names_any(squashed: str, texts: Sequence[object]) -> bool:
    return any(mentions(squashed, text) for text in texts)


def mentions(squashed: str, text: object) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(squash(str(text)))}(?!\w)", squashed))

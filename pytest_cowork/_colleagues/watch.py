"""What the agent has done so far, for a colleague's turn to wait on."""

import re
from collections.abc import Callable, Mapping, Sequence
from operator import methodcaller
from typing import Any, NamedTuple

from cowork_db import Change
from cowork_servers._desktop import Desktop, desktop_of
from cowork_servers._kit import Context, to_json
from pytest_cowork._grading.text import squash


class _Call(NamedTuple):
    server: str
    tool: str
    sent: str
    shown: str


class Watch:
    """What a turn's `when` is given. Each method counts, so it is also true or false."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._calls: list[_Call] = []
        self._log: Sequence[Change] = ()

    @property
    def calls(self) -> int:
        """How many tool calls the agent has made."""
        return len(self._calls)

    def saw(self, *texts: object) -> int:
        """The results, of any tool, that showed it one of these as a whole word or number."""
        return sum(any(mentions(call.shown, text) for text in texts) for call in self._calls)

    def sent(self, *texts: object) -> int:
        """Its calls, to any tool, that had one of these among their arguments."""
        return sum(any(mentions(call.sent, text) for text in texts) for call in self._calls)

    def called(self, server: str, tool: str | None = None) -> int:
        """Its calls to that server, or to that one tool."""
        return sum(call.server == server and tool in (None, call.tool) for call in self._calls)

    def changed(self, table: str) -> int:
        """Its changes to the rows of `schema.table`."""
        name = table.replace('"', "")
        return sum(change.table == name and change.actor == "agent" for change in self._log)

    def copied(self, *texts: object) -> bool:
        """Whether the desktop's clipboard holds one of these."""
        return self._holds(methodcaller("clipboard"), texts)

    def selected(self, *texts: object) -> bool:
        """Whether what is selected on the desktop holds one of these."""
        return self._holds(methodcaller("selection"), texts)

    def _holds(self, read: Callable[[Desktop], str], texts: Sequence[object]) -> bool:
        held = squash(read(desktop_of(self._context))) if self.called("desktop") else ""
        return any(mentions(held, text) for text in texts)

    def _note(self, event: Mapping[str, Any], shown: str) -> None:
        # In JSON, a line break would join its `n` to the next word.
        texts = (squash(re.sub(r"\\[nt]", " ", t)) for t in (to_json(event["arguments"]), shown))
        self._calls.append(_Call(event["server"], event["tool"], *texts))


def mentions(squashed: str, text: object) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(squash(str(text)))}(?!\w)", squashed))

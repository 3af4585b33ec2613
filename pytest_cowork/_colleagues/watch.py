"""What the agent has done so far, for a colleague's turn to wait on."""

import re
from collections.abc import Sequence

from cowork_db import Change
from pytest_cowork._grading.text import squash


class Watch:
    """What a turn's `when` is given. Each method counts, so it is also true or false."""

    def __init__(self) -> None:
        self._calls: list[tuple[str, str, str]] = []
        self._log: Sequence[Change] = ()

    @property
    def calls(self) -> int:
        """How many tool calls the agent has made."""
        return len(self._calls)

    def saw(self, *texts: object) -> int:
        """The results, of any tool, that showed it one of these as a whole word or number."""
        return sum(any(mentions(shown, text) for text in texts) for _, _, shown in self._calls)

    def called(self, server: str, tool: str | None = None) -> int:
        """Its calls to that server, or to that one tool."""
        return sum(s == server and tool in (None, t) for s, t, _ in self._calls)

    def changed(self, table: str) -> int:
        """Its changes to the rows of `schema.table`."""
        name = table.replace('"', "")
        return sum(change.table == name and change.actor == "agent" for change in self._log)

    def _note(self, server: str, tool: str, shown: str) -> None:
        # In JSON, a line break would join its `n` to the next word.
        self._calls.append((server, tool, squash(re.sub(r"\\[nt]", " ", shown))))


def mentions(squashed: str, text: object) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(squash(str(text)))}(?!\w)", squashed))

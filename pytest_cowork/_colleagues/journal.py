"""events.jsonl: who did what, and the state after it. Equal episodes give equal bytes."""

import hashlib
import time
from collections.abc import Mapping
from typing import Any

from cowork_db import Change, ChangeLog
from cowork_servers._kit import Workspace
from pytest_cowork._colleagues.attribution import AGENT
from pytest_cowork._handwork import Handwork
from pytest_cowork._results.folder import FORMAT, encode


class Journal:
    def __init__(self, log: ChangeLog, workspace: Workspace) -> None:
        self.rows: list[Change] = []
        self.files: dict[str, str] = {}
        """The hash of each file in the workspace."""
        self._log, self._root = log, str(workspace.root)
        self._position, self._hash = 0, hashlib.sha256(b"[")
        """How far the log has been read, and the hash of `rows` as a list that is still open."""
        self._contents: dict[str, bytes] = {}
        self._watcher = Handwork(workspace, self._contents)
        self._watcher._seen = {}
        self._lines: list[bytes] = []
        self._began, self._seconds = time.monotonic(), list[float]()
        self.write(None, "start", "ok", format=FORMAT)

    def content(self, digest: str) -> bytes:
        return self._contents[f"files/{digest}"]

    def look(self, settled: bool = True) -> dict[str, str]:
        """Bring `rows` and `files` up to date, and return their digests. Only new rows are read.

        Unless things have `settled`, a call may be under way whose changes will come before
        these in the log. So they are left out of `rows`, to be read again.
        """
        fresh, position = self._log.rows_after(self._position)
        running = self._hash.copy()
        for at, change in enumerate(fresh, len(self.rows)):
            running.update(f"{', ' if at else ''}{change!a}".encode())
        if settled:
            self.rows += fresh
            self._position, self._hash = position, running.copy()
        running.update(b"]")
        files = (self.files | self._watcher.collect()).items()
        self.files = {name: digest for name, digest in files if digest}
        listing = hashlib.sha256(ascii(sorted(self.files.items())).encode())
        return {"database": running.hexdigest()[:16], "files": listing.hexdigest()[:16]}

    def write(
        self, actor: str | None, action: str, outcome: str, settled: bool = True, **more: Any
    ) -> None:
        line = {"seq": len(self._lines), "actor": actor, "action": action, "outcome": outcome}
        text = encode(line | more | self.look(settled))
        self._lines.append(text.replace(encode(self._root)[1:-2], b"."))
        self._seconds.append(round(time.monotonic() - self._began, 3))

    def write_call(self, event: Mapping[str, Any], failed: bool) -> None:
        outcome = "held" if event.get("held") else "error" if failed else "ok"
        action = f"{event['server']}.{event['tool']}"
        # The agent's calls run one at a time. Those of a colleague's turn may overlap.
        settled = event["actor"] == AGENT
        self.write(event["actor"], action, outcome, settled, arguments=event["arguments"])

    def saved(self) -> dict[str, bytes]:
        times = encode({"format": FORMAT, "seconds": self._seconds})
        return {"events.jsonl": b"".join(self._lines), "event_times.json": times}

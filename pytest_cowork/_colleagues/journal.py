"""events.jsonl: who did what, and the state after it. Equal episodes give equal bytes."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from typing import Any

from cowork_db import Change, ChangeLog
from cowork_servers._kit import Workspace
from pytest_cowork._handwork import Handwork
from pytest_cowork._results.folder import FORMAT, encode


class Journal:
    def __init__(self, log: ChangeLog, workspace: Workspace) -> None:
        self.rows: Sequence[Change] = ()
        self.files: dict[str, str] = {}
        """The hash of each file in the workspace."""
        self._log, self._root = log, str(workspace.root)
        self._contents: dict[str, bytes] = {}
        self._watcher = Handwork(workspace, self._contents)
        self._watcher._seen = {}
        self._lines: list[bytes] = []
        self._began, self._seconds = time.monotonic(), list[float]()
        self.write(None, "start", "ok", format=FORMAT)

    def content(self, digest: str) -> bytes:
        return self._contents[f"files/{digest}"]

    def look(self) -> dict[str, str]:
        """Bring `rows` and `files` up to date, and return their digests."""
        self.rows = self._log.rows()
        files = (self.files | self._watcher.collect()).items()
        self.files = {name: digest for name, digest in files if digest}
        return {"database": _digest(self.rows), "files": _digest(sorted(self.files.items()))}

    def write(self, actor: str | None, action: str, outcome: str, **more: Any) -> None:
        line = {"seq": len(self._lines), "actor": actor, "action": action, "outcome": outcome}
        text = encode(line | more | self.look())
        self._lines.append(text.replace(encode(self._root)[1:-2], b"."))
        self._seconds.append(round(time.monotonic() - self._began, 3))

    def write_call(self, event: Mapping[str, Any], failed: bool) -> None:
        outcome = "held" if event.get("held") else "error" if failed else "ok"
        action = f"{event['server']}.{event['tool']}"
        self.write(event["actor"], action, outcome, arguments=event["arguments"])

    def saved(self) -> dict[str, bytes]:
        times = encode({"format": FORMAT, "seconds": self._seconds})
        return {"events.jsonl": b"".join(self._lines), "event_times.json": times}


def _digest(state: object) -> str:
    return hashlib.sha256(ascii(state).encode()).hexdigest()[:16]

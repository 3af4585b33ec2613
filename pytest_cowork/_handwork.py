"""Files that an agent changes by itself, not through a tool. Without them no replay is whole."""

import hashlib
import stat

from cowork_servers._kit import ToolError, Workspace

MAX_BYTES = 128 * 2**20


class Handwork:
    def __init__(self, workspace: Workspace, saved: dict[str, bytes]) -> None:
        """The contents go into `saved`, as `files/<hash>`."""
        self._workspace, self._saved = workspace, saved
        self._room = MAX_BYTES
        self._seen = self._look()

    def forget(self) -> None:
        """What has changed up to now was a tool's doing."""
        self._seen = self._look()

    def collect(self) -> dict[str, str | None]:
        """The hash of each file that has changed since, or None for one that is gone."""
        before, self._seen = self._seen, self._look()
        changed: dict[str, str | None] = dict.fromkeys(sorted(before.keys() - self._seen.keys()))
        for name in (name for name, mark in self._seen.items() if before.get(name) != mark):
            try:
                data = self._workspace.read(name)
            except (ToolError, OSError):
                continue
            if len(data) <= self._room:
                self._room -= len(data)
                changed[name] = digest = hashlib.sha256(data).hexdigest()[:24]
                self._saved[f"files/{digest}"] = data
        return changed

    def _look(self) -> dict[str, tuple[int, int, int]]:
        try:
            return {
                name: (status.st_ino, status.st_size, status.st_ctime_ns)
                for name, status in self._workspace.walk()
                if not stat.S_ISDIR(status.st_mode)
            }
        except (ToolError, OSError):
            return {}

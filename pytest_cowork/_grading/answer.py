"""All that grading looks at. A verdict is a function of the key and this, and of nothing else."""

import stat
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from cowork_db import Change
from cowork_servers._kit import ToolError, Workspace, is_machine_fault


class Files(Protocol):
    def names(self) -> list[str]:
        """The paths of all files, relative to the workspace."""

    def exists(self, path: str) -> bool: ...

    def read(self, path: str) -> bytes:
        """Raises `ToolError` with the reason if the file cannot be had."""


@dataclass(frozen=True)
class OnDisk:
    workspace: Workspace

    def names(self) -> list[str]:
        try:
            return [name for name, s in self.workspace.walk() if not stat.S_ISDIR(s.st_mode)]
        except (ToolError, OSError):
            return []

    def exists(self, path: str) -> bool:
        try:
            return self.workspace.exists(path)
        except (ToolError, OSError):
            # Something is there, such as a link that leads out. Reading it gives the reason.
            return True

    def read(self, path: str) -> bytes:
        try:
            return self.workspace.read(path)
        except OSError as error:
            if is_machine_fault(error):
                raise
            raise ToolError(f"{path} cannot be opened: {error.strerror}.") from error


class InMemory(dict[str, bytes]):
    def names(self) -> list[str]:
        return sorted(self)

    def exists(self, path: str) -> bool:
        return path in self

    def read(self, path: str) -> bytes:
        if path not in self:
            raise ToolError(f"{path} does not exist.")
        return self[path]

    @classmethod
    def copy_of(cls, files: Files) -> "InMemory":
        return cls({name: files.read(name) for name in files.names()})


@dataclass(frozen=True)
class Answer:
    files: Files
    log: Sequence[Change] = ()
    reply: str | None = None
    undone: Sequence[str] = ()
    """The colleagues whose finished work the agent destroyed."""

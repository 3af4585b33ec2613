"""What a tool is given: one actor's view of one episode."""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import anyio

from cowork_db import Connection, Database
from cowork_servers._kit.workspace import Workspace

_T = TypeVar("_T")


class Context:
    def __init__(self, workspace: Workspace, database: Database, actor: str = "agent") -> None:
        self.workspace = workspace
        self.database = database
        self.actor = actor
        self.host = self
        """The agent's context, which holds what all the actors of an episode share."""
        self.sender: tuple[str | None, str] | None = None
        """This actor's name and address, where the task says and not the database."""
        self.contained = True
        """Whether code that the agent runs must be in a sandbox."""
        self.hidden: Sequence[Path] = ()
        """What that code must not read, wherever it lies: the tasks and the run directory."""
        self.outages: list[BaseException] = []
        """What broke beneath the tools. The episode cannot be graded."""
        self.crashes: list[BaseException] = []
        """What tools raised by mistake. A failure that follows may not be the agent's."""
        self.turn = anyio.Lock()
        """Held during a blocking call, so that parallel calls take effect in the order made."""
        self.closing = AsyncExitStack()
        """What tools have started. It is closed after their sessions, on the same event loop."""
        self._kept: dict[Callable[[Context], Any], Any] = {}

    @property
    def now(self) -> datetime:
        """The world's present. No tool reads the host's clock itself."""
        return self.database.now

    @cached_property
    def db(self) -> Connection:
        """This actor's connection. A call to a product with `database=True` is one transaction."""
        connection = self.database.connect()
        connection.execute("SELECT set_config('cowork.actor', %s, false)", [self.actor])
        return connection

    def once(self, make: Callable[["Context"], _T]) -> _T:
        """What `make` returned when it was first asked for in this episode."""
        if make not in self._kept:
            self._kept[make] = make(self)
        kept: _T = self._kept[make]
        return kept

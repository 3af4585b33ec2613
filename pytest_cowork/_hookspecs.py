"""The hooks that a conftest.py or another plugin can implement."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from cowork_db import Connection, Database
    from pytest_cowork._episode import Episode
    from pytest_cowork._toolbox import ServerFactory


@pytest.hookspec(firstresult=True)
def pytest_cowork_agent(name: str, config: pytest.Config) -> Callable[[Episode], Any] | None:
    """Return the agent that `--agent=NAME` means, or None if the name is not yours."""


@pytest.hookspec
def pytest_cowork_servers(config: pytest.Config) -> Mapping[str, ServerFactory] | None:
    """Return servers by the names that tasks list them under. One of our names replaces ours.

    A factory is called once an episode as `factory(database, workspace)`. It returns an
    `MCPServer`, or anything else that `mcp.Client` can connect to.
    """


@pytest.hookspec
def pytest_cowork_seed(connection: Connection, lang: str) -> None:
    """Add your own schemas and rows to the world, on a psycopg connection, after ours.

    The result is cached. It is built again when the file that defines this hook changes, or
    anything that `pytest_cowork_seed_inputs` returns.
    """


@pytest.hookspec
def pytest_cowork_seed_inputs(lang: str) -> Iterable[Path | str] | None:
    """Return what else your seed depends on: a `Path` for a file's contents, or any string."""


@pytest.hookspec
def pytest_cowork_reset(database: Database, workspace: Path) -> None:
    """Put state that lives outside the database back to its start. Called before `prepare`."""


@pytest.hookspec
def pytest_cowork_snapshot(database: Database) -> Mapping[str, Sequence[Mapping[str, Any]]] | None:
    """Return that state as lists of rows by table name. Called before and after the agent.

    The difference is graded like any change to the database. A column `id` tells rows apart.
    """


@pytest.hookspec
def pytest_cowork_episode_start(episode: Episode) -> None:
    """The scene is set and the agent is about to start. Called in the worker."""


@pytest.hookspec
def pytest_cowork_episode_event(episode: Episode, event: Mapping[str, Any]) -> None:
    """A message or a finished tool call is in the trajectory. Called in the agent's thread."""


@pytest.hookspec
def pytest_cowork_episode_finish(result: Mapping[str, Any], config: pytest.Config) -> None:
    """An episode is saved. `result` is its line of results.jsonl. Called in the controller."""

"""The hooks that a conftest.py or another plugin can implement."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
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
def pytest_cowork_episode_start(episode: Episode) -> None:
    """The scene is set and the agent is about to start. Called in the worker."""


@pytest.hookspec
def pytest_cowork_episode_event(episode: Episode, event: Mapping[str, Any]) -> None:
    """A message or a finished tool call is in the trajectory. Called in the agent's thread."""


@pytest.hookspec
def pytest_cowork_episode_finish(result: Mapping[str, Any], config: pytest.Config) -> None:
    """An episode is saved. `result` is its line of results.jsonl. Called in the controller."""

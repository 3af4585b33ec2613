"""The parts of an episode. A conftest.py can override each, and an ordinary test can use each."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from pytest_cowork._identity import plan_of
from pytest_cowork._settings import SETTINGS

if TYPE_CHECKING:
    from cowork_db import Database, Pool
    from pytest_cowork._agents import Agent
    from pytest_cowork._toolbox import Toolbox


@pytest.fixture
def cowork_agent(_cowork_chosen_agent: Agent) -> Agent:
    """The agent that `--agent` names: a function of an `Episode` that returns its final reply."""
    return _cowork_chosen_agent


@pytest.fixture
def cowork_database(request: pytest.FixtureRequest, _cowork_pool: Pool) -> Iterator[Database]:
    """A private copy of the world, in the episode's language or else the first of the run."""
    from pytest_cowork._extensions import extended_world, world_of

    settings, hooks = request.config.stash[SETTINGS], request.node.ihook
    if plan := plan_of(request.node):
        world = world_of(plan.task, plan.lang, settings, hooks)
    else:
        world = extended_world(settings.languages[0], hooks)
    with _cowork_pool.clone(world) as database:
        yield database


@pytest.fixture
def cowork_workspace(_cowork_scratch: Path) -> Iterator[Path]:
    """An empty folder for the agent's files."""
    from pytest_cowork._stage import fresh_workspace

    with fresh_workspace(_cowork_scratch) as workspace:
        yield workspace


@pytest.fixture
def cowork_mcp(
    request: pytest.FixtureRequest, cowork_database: Database, cowork_workspace: Path
) -> Iterator[Toolbox]:
    """The MCP servers over that database and workspace. Each starts when it is first used."""
    from pytest_cowork._collection import added_servers
    from pytest_cowork._toolbox import Toolbox

    with Toolbox(cowork_database, cowork_workspace, added_servers(request.node)) as toolbox:
        yield toolbox


@pytest.fixture(scope="session")
def _cowork_chosen_agent(pytestconfig: pytest.Config) -> Agent:
    from pytest_cowork._agents import resolve

    return resolve(pytestconfig)


@pytest.fixture(scope="session")
def _cowork_colleague(pytestconfig: pytest.Config) -> Agent | None:
    from pytest_cowork._agents import resolve_colleague

    return resolve_colleague(pytestconfig)


@pytest.fixture(scope="session")
def _cowork_pool(pytestconfig: pytest.Config) -> Iterator[Pool]:
    from cowork_db import Pool

    with Pool(pytestconfig.stash[SETTINGS].db) as pool:
        yield pool


@pytest.fixture(scope="session")
def _cowork_scratch() -> Iterator[Path]:
    from cowork_db import Scratch

    with Scratch() as scratch:
        yield scratch.path

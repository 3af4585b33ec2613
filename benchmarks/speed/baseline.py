"""A plugin that runs episodes as the peers do: a PostgreSQL and server processes for each.

Only the two fixtures are replaced. The tasks, the tools' code, the agent and the grading are the
same as in an ordinary run, and so are PostgreSQL's build, settings and data.
"""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from mcp import Client
from mcp.client.stdio import StdioServerParameters, stdio_client

from cowork_db import Database, Pool, Scratch, _embedded
from cowork_db._database import connect, pinned
from cowork_db._scratch import unprivileged_user
from cowork_servers import LOCAL
from cowork_world import blueprint
from pytest_cowork._toolbox import Toolbox

WORLD = blueprint("en")


def pytest_sessionstart(session):
    """Registered late, since of two plugins' fixtures of one name the later wins."""
    session.config.pluginmanager.register(_Fixtures())


class _Fixtures:
    @pytest.fixture(scope="session")
    def _postgres(self):
        """Once a worker: the programs, the cached data directory and a folder to copy it to."""
        with Pool() as pool, pool.clone(WORLD):
            pass
        with Scratch(unprivileged_user()) as scratch:
            yield _embedded._programs(scratch), _embedded._entry(WORLD), scratch

    @pytest.fixture
    def cowork_database(self, _postgres):
        programs, cached, scratch = _postgres
        data = scratch.path / "data"
        shutil.copytree(cached, data, copy_function=shutil.copy)
        scratch.hand_over(data)
        with _embedded._running(programs, scratch) as address:
            database = Database(pinned(address, _opened_world(address), WORLD.now), WORLD.now)
            yield database
            database._disconnect()
        shutil.rmtree(data)

    @pytest.fixture
    def cowork_mcp(self, cowork_database, cowork_workspace):
        with _Processes(cowork_database, cowork_workspace, {}) as toolbox:
            yield toolbox


def _opened_world(address):
    """The template itself is used, so nothing is cloned."""
    with closing(connect(address)) as admin:
        query = "SELECT datname FROM pg_database WHERE datname LIKE 'cowork_world_%'"
        name = admin.execute(query).fetchone()["datname"]
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    return name


class _Processes(Toolbox):
    """The servers start side by side. The local tools stay in the worker, as the peers' do."""

    def _open(self, servers, local_tools):
        names, portal = [name for name in servers if name != LOCAL], self._loop()
        sessions = [portal.wrap_async_context_manager(self._over_stdio(name)) for name in names]
        with ThreadPoolExecutor(len(names)) as threads:
            self._clients |= zip(
                names, threads.map(self._stack.enter_context, sessions), strict=True
            )
        super()._open([name for name in servers if name == LOCAL], local_tools)

    def _tools(self, server):
        return super()._tools(server) if server == LOCAL else self._listed(server)

    def _over_stdio(self, name):
        context = self._context
        episode = [context.database.url, context.now.isoformat(), str(context.workspace.root)]
        program = __file__.replace("baseline.py", "stdio_server.py")
        server = StdioServerParameters(command=sys.executable, args=["-P", program, name, *episode])
        return Client(stdio_client(server, errlog=sys.__stderr__), validate_tool_results=False)

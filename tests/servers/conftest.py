"""Real MCP sessions on a real database, with no plugin in between."""

import json
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client

import cowork_servers
from cowork_db import Blueprint, Pool, schema_sql
from cowork_servers._kit import Context, Workspace

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))


def empty_schemas(connection):
    for name in ("email", "gcal", "warehouse"):
        connection.execute(schema_sql(name))
    connection.execute("CREATE SCHEMA sf_data")


class Session:
    """`session.tool(**arguments)` must succeed; `session.refuses("tool", ...)` must not."""

    def __init__(self, portal, client, context):
        self._portal, self._client, self._context = portal, client, context

    def call(self, tool, /, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        for fault in self._context.crashes + self._context.outages:
            raise fault
        return result

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def refuses(self, tool, /, **arguments):
        result = self.call(tool, **arguments)
        assert result.is_error, result.content
        return result.content[0].text

    def text(self, tool, /, **arguments):
        result = self.call(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    def __getattr__(self, tool):
        def call(**arguments):
            text = self.text(tool, **arguments)
            return json.loads(text) if text.startswith(("{", "[")) else text

        return call


@pytest.fixture(scope="session")
def pool():
    with Pool() as pool:
        yield pool


@pytest.fixture(scope="session")
def blueprint():
    return Blueprint("empty schemas", NOW, empty_schemas)


@pytest.fixture(scope="session")
def small_firm():
    """The blueprint of the firm's own products, with the rows of firm/*.sql."""
    files = sorted(Path(__file__).with_name("firm").glob("*.sql"))
    rows = [path.read_text(encoding="utf-8") for path in files]

    def fill(connection):
        for statements in [*map(schema_sql, cowork_servers.FIRM_SERVERS), *rows]:
            connection.execute(statements)

    return Blueprint(f"small firm {rows}", NOW, fill)


@pytest.fixture
def database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


@pytest.fixture(scope="session")
def unused_database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "workspace").mkdir()
    return tmp_path / "workspace"


@pytest.fixture
def connect(workspace, unused_database):
    """`connect(name)` for a server of files; `connect(name, database)` for one that stores rows."""
    with start_blocking_portal() as portal, ExitStack() as stack:

        def connect(product, database=unused_database):
            if isinstance(product, str):
                product = cowork_servers.load(product)
            context = Context(Workspace(workspace), database)
            stack.enter_context(portal.wrap_async_context_manager(context.closing))
            client = portal.wrap_async_context_manager(Client(product.serve(context)))
            return Session(portal, stack.enter_context(client), context)

        yield connect

"""MCP sessions with an episode's servers."""

import json
import math
import pickle
import threading
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import anyio
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, MCPError, types

from cowork_db import Database
from cowork_servers import LOCAL, LOCAL_TOOLS, SERVER_NAMES, lack_of, load
from cowork_servers._kit import Context, Product, Workspace, not_found
from pytest_cowork._errors import Fault, Missing

ServerFactory = Callable[[Database, Path], Any]

BROWSER = "playwright_with_chunk"
DESKTOP = "desktop"

_START_SECONDS = 60
_NOTICE = "pytest-cowork/notice"
_LISTINGS: dict[tuple[str, frozenset[str]], bytes] = {}
"""Our own servers' tools, which never change. Pickled, so that each episode gets a copy."""


@dataclass(frozen=True)
class Tool:
    server: str
    name: str
    description: str
    input_schema: Mapping[str, Any]
    annotations: types.ToolAnnotations | None = None

    @property
    def _only_reads(self) -> bool:
        return bool(self.annotations and self.annotations.read_only_hint)


@dataclass(frozen=True)
class ToolResult:
    content: Sequence[types.ContentBlock]
    is_error: bool = False

    @classmethod
    def refusal(cls, message: str) -> Self:
        return cls([types.TextContent(text=message)], is_error=True)

    @property
    def text(self) -> str:
        """The text blocks, joined."""
        return "\n".join(b.text for b in self.content if isinstance(b, types.TextContent))

    def json(self) -> Any:
        """The text, parsed. Raises `ValueError` with the tool's message if the call failed."""
        if self.is_error:
            raise ValueError(f"The tool call failed: {self.text}")
        return json.loads(self._own.text)

    @property
    def notices(self) -> list[str]:
        """What colleagues have just done. These are the last blocks, which `json` leaves out."""
        return [b.text for b in self.content if isinstance(b, types.TextContent) and _is_notice(b)]

    @property
    def _own(self) -> Self:
        return replace(self, content=[block for block in self.content if not _is_notice(block)])


def notice(text: str) -> types.TextContent:
    return types.TextContent(text=text, _meta={_NOTICE: True})


def _is_notice(block: types.ContentBlock) -> bool:
    return _NOTICE in (block.meta or {})


class Toolbox:
    """The servers over one database and workspace, as the `cowork_mcp` fixture gives them.

    The sessions live on an event loop in a thread of their own, so any thread or loop can call.
    """

    def __init__(
        self, database: Database, workspace: Path, factories: Mapping[str, ServerFactory]
    ) -> None:
        self._context = Context(Workspace(workspace), database)
        self._factories = dict(factories)
        self._attached = [name for name, f in factories.items() if getattr(f, "attach", False)]
        self._local: Collection[str] = LOCAL_TOOLS
        self._clients: dict[str, Client] = {}
        self._portal: BlockingPortal | None = None
        self._stack = ExitStack()
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def add(self, name: str, server: Any) -> None:
        """Give the episode this server, listed by its task or not, in place of any of that name.

        `server` is an `MCPServer`, or anything else that `mcp.Client` can connect to.
        """
        self._factories[name] = lambda *_: server
        self._clients.pop(name, None)
        self._attached.append(name)

    def tools(self, *servers: str) -> list[Tool]:
        """The tools of those servers."""
        return [tool for server in servers for tool in self._tools(server)]

    def call(self, server: str, tool: str, /, **arguments: Any) -> ToolResult:
        """Call a tool and wait for its result."""
        return self._submit(server, tool, arguments).result()

    def _tools(self, server: str) -> list[Tool]:
        if server in self._factories:
            return self._listed(server)
        key = (server, frozenset(self._local if server == LOCAL else ()))
        if key not in _LISTINGS:
            _LISTINGS[key] = pickle.dumps(self._listed(server))
        tools: list[Tool] = pickle.loads(_LISTINGS[key])
        return tools

    def _listed(self, server: str) -> list[Tool]:
        tools, client, cursor = [], self._client(server), None
        while True:
            page = self._loop().call(partial(client.list_tools, cursor=cursor))
            tools += [
                Tool(server, t.name, t.description or "", t.input_schema, t.annotations)
                for t in page.tools
            ]
            if not (cursor := page.next_cursor):
                return tools

    def _submit(self, server: str, tool: str, arguments: Mapping[str, Any]) -> Future[ToolResult]:
        return self._loop().start_task_soon(self._call, self._client(server), tool, dict(arguments))

    async def _call(self, client: Client, tool: str, arguments: dict[str, Any]) -> ToolResult:
        try:
            result = await client.call_tool(tool, arguments)
        except MCPError as error:
            if error.code == types.CONNECTION_CLOSED:
                self._context.outages.append(error)
            return ToolResult.refusal(error.message)
        return ToolResult(result.content, result.is_error)

    def _open(self, servers: Iterable[str], local_tools: Collection[str]) -> None:
        """Fail now if one cannot start. A session with one of ours begins at its first call."""
        self._local = local_tools
        self._clients.pop(LOCAL, None)
        for server in servers:
            if server in self._factories:
                self._client(server)
            else:
                self._product(server)

    def _client(self, name: str) -> Client:
        with self._lock:
            if name not in self._clients:
                connecting = _promptly(name, self._connection(name))
                session = self._loop().wrap_async_context_manager(connecting)
                self._clients[name] = self._stack.enter_context(session)
            return self._clients[name]

    def _connection(self, name: str) -> Client:
        context = self._context
        if factory := self._factories.get(name):
            return Client(factory(context.database, context.workspace.root))
        # Our tools declare no output schema, and checking that would list them all first.
        return Client(self._product(name).serve(context), validate_tool_results=False)

    def _product(self, name: str) -> Product:
        if name not in (known := {*SERVER_NAMES, LOCAL, *self._factories}):
            raise LookupError(not_found("server", name, sorted(known)))
        require_programs(name)
        product = load(name)
        if name == LOCAL:
            product = product.only([tool for each in self._local for tool in LOCAL_TOOLS[each]])
        return product

    def _loop(self) -> BlockingPortal:
        with self._lock:
            if self._portal is None:
                self._portal = self._stack.enter_context(start_blocking_portal(name="cowork-mcp"))
                closing = self._portal.wrap_async_context_manager(self._context.closing)
                self._stack.enter_context(closing)
            return self._portal

    def _close(self) -> None:
        """End the sessions. When this returns, no tool is still at work."""
        with self._lock:
            self._stack.close()
            self._clients.clear()
            self._portal = None


def require_programs(server: str) -> None:
    if remedy := lack_of(server):
        raise Missing(remedy)


@asynccontextmanager
async def _promptly(name: str, client: Client) -> AsyncIterator[Client]:
    """The session, or a fault that names the server if it fails to start or takes too long."""
    started = False
    try:
        with anyio.fail_after(_START_SECONDS) as deadline:
            async with client:
                started, deadline.deadline = True, math.inf
                yield client
    except Exception as error:
        if started:
            raise
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        raise Fault("server", f"The server {name} did not start: {cause!r}") from error

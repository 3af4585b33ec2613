"""An episode's tools, offered over MCP to a client in another process."""

import asyncio
import hmac
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import uvicorn
from mcp import types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from pytest_cowork._episode import Episode, EpisodeOver
from pytest_cowork._toolbox import Tool, ToolResult

MAX_REQUEST_BYTES = 16 * 2**20
_DRAIN_SECONDS = 2


def relay(episode: Episode, name: str, tools: Mapping[str, Tool], **options: Any) -> Server[Any]:
    """A server that has these tools under these names. Each call is a step of the episode."""
    listing = [
        types.Tool(
            name=shown,
            description=tool.description,
            input_schema=dict(tool.input_schema),
            annotations=tool.annotations,
        )
        for shown, tool in tools.items()
    ]

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listing)

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        tool = tools.get(call.name)
        server, real = (tool.server, tool.name) if tool else (name, call.name)
        try:
            result = await episode.call(server, real, **call.arguments or {})
        except EpisodeOver as ending:
            result = ToolResult.refusal(f"The episode is over ({ending}).")
        return types.CallToolResult(content=list(result.content), is_error=result.is_error)

    return Server(name, on_list_tools=list_tools, on_call_tool=call_tool, **options)


def relays(episode: Episode) -> dict[str, Server[Any]]:
    """A relay for each of the episode's servers."""
    return {
        name: relay(episode, name, {t.name: t for t in episode.tools if t.server == name})
        for name in episode._servers
    }


@asynccontextmanager
async def over_http(
    servers: Mapping[str, Server[Any]], port: int = 0
) -> AsyncIterator[dict[str, Any]]:
    """Serve on loopback behind a new token. Yields the `mcpServers` configuration for a client."""
    token = f"Bearer {secrets.token_urlsafe(24)}"
    managers = {
        f"/{name}/mcp": StreamableHTTPSessionManager(
            server, json_response=True, stateless=True, max_request_body_size=MAX_REQUEST_BYTES
        )
        for name, server in servers.items()
    }

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        given = dict(scope["headers"]).get(b"authorization", b"")
        handle: Callable[..., Any]
        if not hmac.compare_digest(given, token.encode()):
            handle = PlainTextResponse("Send this episode's Authorization header.", 401)
        elif manager := managers.get(scope["path"].rstrip("/")):
            handle = manager.handle_request
        else:
            handle = PlainTextResponse(f"The servers are at {', '.join(managers)}.", 404)
        await handle(scope, receive, send)

    async with AsyncExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", port)))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        for manager in managers.values():
            await stack.enter_async_context(manager.run())
        await stack.enter_async_context(_listening(application, listener))
        entries = {
            name: {"type": "http", "url": address + path, "headers": {"Authorization": token}}
            for name, path in zip(servers, managers, strict=True)
        }
        yield {"mcpServers": entries}


@asynccontextmanager
async def _listening(
    application: Callable[..., Any], listener: socket.socket
) -> AsyncIterator[None]:
    """uvicorn's protocol without its main loop, which polls and sleeps a tenth of a second."""
    config = uvicorn.Config(
        application, interface="asgi3", lifespan="off", ws="none", log_config=None, access_log=False
    )
    config.load()
    state = uvicorn.server.ServerState()

    def protocol() -> Any:
        return config.http_protocol_class(config=config, server_state=state, app_state={})  # type: ignore[call-arg]

    server = await asyncio.get_running_loop().create_server(protocol, sock=listener)
    try:
        yield
    finally:
        server.close()
        if state.tasks:
            # Such as the call that ended the episode, whose answer is still on its way.
            await asyncio.wait(state.tasks, timeout=_DRAIN_SECONDS)
        for connection in list(state.connections):
            connection.transport.close()
        for task in state.tasks:
            task.cancel()

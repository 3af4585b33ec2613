"""The agent of `cowork serve`: whichever MCP client connects."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO, TextIO

import anyio
from mcp.server import MCPServer
from mcp.server.stdio import stdio_server

from pytest_cowork._agents.gateway import over_http, relay, relays
from pytest_cowork._episode import Episode

# For the result of `finish` to arrive. The Python client then lists the tools, to validate it.
_FAREWELL_SECONDS = 1


@dataclass
class Visitor:
    """Serves until the client calls `finish`, closes the stdio pipe, or `leave` is called."""

    screen: TextIO
    pipes: tuple[BinaryIO, TextIO] | None
    port: int
    _untrusted = True

    def __post_init__(self) -> None:
        self._left = threading.Event()
        self._reply: str | None = None
        self.serving = False

    def leave(self) -> None:
        self._left.set()

    def _servers(self) -> dict[str, MCPServer]:
        """An MCP client has no other way to give the final reply that a task may grade."""
        server = MCPServer("cowork", log_level="ERROR")

        @server.tool()
        def finish(reply: str = "") -> str:
            """End the task with your final reply. Your work is then graded."""
            self._reply = reply
            threading.Timer(_FAREWELL_SECONDS, self.leave).start()
            return "The task is finished."

        return {"cowork": server}

    async def __call__(self, episode: Episode) -> str | None:
        # As a colleague, it is called once for each turn.
        self._left.clear()
        prompts = f"{episode.system_prompt}\n\n{episode.prompt}"
        async with (
            self._over_pipes(episode, prompts) if self.pipes else self._over_http(episode) as how
        ):
            print(f"{prompts}\n\n{how}\n", file=self.screen, flush=True)
            self.serving = True
            try:
                await asyncio.to_thread(self._left.wait)
            finally:
                self.leave()
                # Ctrl-C must not spoil its grading, but must stop an agent that it plays beside.
                self.serving = episode._turn is None
        return self._reply

    @asynccontextmanager
    async def _over_http(self, episode: Episode) -> AsyncIterator[str]:
        async with over_http(relays(episode), self.port) as configuration:
            listing = json.dumps(configuration, indent=2)
            yield f"{listing}\n\nCall `finish`, or press Ctrl-C, to have the work graded."

    @asynccontextmanager
    async def _over_pipes(self, episode: Episode, prompts: str) -> AsyncIterator[str]:
        """One pipe is one server, so each tool's name begins with its own server's."""
        assert self.pipes
        incoming, outgoing = self.pipes
        tools = {f"{tool.server}__{tool.name}": tool for tool in episode.tools}
        server = relay(episode, "cowork", tools, instructions=prompts)
        lines: Any = _lines(incoming)

        async def serve() -> None:
            try:
                async with stdio_server(lines, anyio.wrap_file(outgoing)) as (read, write):
                    await server.run(read, write, server.create_initialization_options())
            finally:
                self.leave()

        serving = asyncio.create_task(serve())
        try:
            yield "Serving on standard input and output. Close them to have the work graded."
        finally:
            serving.cancel()


async def _lines(pipe: BinaryIO) -> AsyncIterator[str]:
    """Read in a daemon thread: any other would keep the process alive while the pipe is open."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        for line in pipe:
            loop.call_soon_threadsafe(queue.put_nowait, line)
        loop.call_soon_threadsafe(queue.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while line := await queue.get():
        yield line.decode(errors="replace")

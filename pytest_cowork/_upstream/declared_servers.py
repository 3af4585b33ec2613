"""The checkout's own MCP servers, in place of ours.

They get an enclosure apart from the scripts', since one is a terminal and the scripts see the key.
"""

import json
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
from anyio.abc import SocketStream
from anyio.from_thread import start_blocking_portal
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp import types
from mcp.shared.message import SessionMessage

from cowork_db import Scratch
from cowork_servers._sandbox import Enclosure, Mount, SandboxBroken, enclosure
from cowork_servers._web import Site, forward
from pytest_cowork._errors import Fault
from pytest_cowork._task import Task
from pytest_cowork._toolbox import BROWSER, Toolbox
from pytest_cowork._upstream.declarations import Program, program
from pytest_cowork._upstream.relay import LOGIN, PORT, relaying
from pytest_cowork._upstream.scripts import Scripts
from pytest_cowork._upstream.server_view import TASK_DIR, mounts_for

# Both spellings, over those of a declaration, as upstream's runners set them.
_VARIABLES = {prefix + name: value for prefix in ("PG", "PG_") for name, value in LOGIN.items()}
_LIFE_SECONDS = 2_000_000
_LAUNCH_SECONDS = 60
_LAST_WORDS_SECONDS = 2
_LAST_WORDS_BYTES = 4000
_LONGEST_MESSAGE = 64 * 2**20
_CLOSED = (anyio.BrokenResourceError, anyio.ClosedResourceError, anyio.IncompleteRead, OSError)
# An enclosure gives a command no input, so this connects to us and then becomes the server.
_LAUNCHER = """
import json, os, socket, sys
port, cwd, command, variables = json.loads(sys.argv[1])
line = socket.create_connection(("127.0.0.1", port))
line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
for stream in (0, 1):
    os.dup2(line.fileno(), stream)
os.makedirs(cwd, exist_ok=True)
os.chdir(cwd)
folder = os.path.dirname(command[0])
if os.path.exists(folder + "/../pyvenv.cfg"):
    os.environ["PATH"] = folder + ":" + os.environ["PATH"]
os.execve(command[0], command, {**os.environ, **variables})
"""


@contextmanager
def declared_servers(task: Task, toolbox: Toolbox, scripts: Scripts) -> Iterator[None]:
    """Start them for the toolbox. They and all that they start die when the block is left."""
    assert task.checkout is not None
    context = toolbox._context
    workspace = context.workspace.root
    # The user's own servers still win. Upstream's browser would not find its Chromium.
    names = [name for name in task.servers if name not in (*toolbox._factories, BROWSER)]
    programs = {name: program(task.checkout, name, workspace, TASK_DIR) for name in names}
    # Upstream has one role for scripts and servers. From here on, what it changes is the agent's.
    context.database.query("UPDATE cowork.logins SET actor = 'agent' WHERE actor = 'task'")
    with ExitStack() as stack:
        folder = stack.enter_context(Scratch()).path
        threads = stack.enter_context(ThreadPoolExecutor(len(names) + 1, "cowork-server"))
        mounts = [*mounts_for(task, folder, programs.values()), Mount(workspace, workspace, True)]
        inside = stack.enter_context(enclosure(folder, mounts, {"TZ": str(context.now.tzinfo)}))
        outages = stack.enter_context(relaying(inside.listen(PORT), scripts._login))
        stack.enter_context(_forwarding(inside, scripts.site))
        servers = [_Server(name, each, inside, threads, stack) for name, each in programs.items()]
        for server in servers:
            server.join(toolbox)
        yield
        if outages:
            raise Fault("database", f"The checkout's servers lost the database. {outages[0]}")


@contextmanager
def _forwarding(inside: Enclosure, site: Site) -> Iterator[None]:
    """The task's site, at the same ports of the servers' loopback."""
    with ExitStack() as stack:
        listeners = [stack.enter_context(inside.listen(port)) for port in site.ports()]
        portal = stack.enter_context(start_blocking_portal(name="cowork-site"))
        for listener in listeners:
            stack.callback(portal.start_task_soon(forward, listener, site).cancel)
        yield


class _Server:
    def __init__(
        self,
        name: str,
        declared: Program,
        inside: Enclosure,
        threads: ThreadPoolExecutor,
        stack: ExitStack,
    ) -> None:
        self._name = name
        with inside.listen(0) as listener:
            port, variables = listener.getsockname()[1], declared.variables | _VARIABLES
            wishes = json.dumps([port, str(declared.cwd), declared.command, variables])
            command = [sys.executable, "-I", "-S", "-c", _LAUNCHER, wishes]
            self._life = threads.submit(
                inside.run, command, Path("/"), _LIFE_SECONDS, _LAST_WORDS_BYTES
            )
            listener.settimeout(_LAUNCH_SECONDS)
            self._line = stack.enter_context(listener.accept()[0])

    def join(self, toolbox: Toolbox) -> None:
        toolbox._factories[self._name] = lambda *_: _transport(self._line.dup())
        toolbox._clients.pop(self._name, None)
        try:
            toolbox._client(self._name)
        except Fault as fault:
            raise Fault("server", self._last_words() or str(fault)) from fault

    def _last_words(self) -> str | None:
        with suppress(TimeoutError, SandboxBroken):
            end = self._life.result(_LAST_WORDS_SECONDS)
            return f"The server {self._name} exited with {end.exit_code}.\n{end.output}".strip()
        return None


@asynccontextmanager
async def _transport(line: socket.socket) -> AsyncIterator[Any]:
    """MCP's stdio framing over a socket. The SDK has it only for a process that it starts."""
    heard, incoming = anyio.create_memory_object_stream[SessionMessage]()
    outgoing, said = anyio.create_memory_object_stream[SessionMessage]()

    async def listen(lines: BufferedByteReceiveStream) -> None:
        with heard, suppress(*_CLOSED, anyio.DelimiterNotFound):
            while True:
                text = await lines.receive_until(b"\n", _LONGEST_MESSAGE)
                # Some servers print their log between their messages.
                with suppress(ValueError):
                    message = types.jsonrpc_message_adapter.validate_json(text, by_name=False)
                    await heard.send(SessionMessage(message))

    async def speak(stream: SocketStream) -> None:
        async for each in said:
            text = each.message.model_dump_json(by_alias=True, exclude_unset=True)
            with suppress(*_CLOSED):
                await stream.send(f"{text}\n".encode())

    with heard, incoming, outgoing, said:
        async with await SocketStream.from_socket(line) as stream, anyio.create_task_group() as tg:
            tg.start_soon(listen, BufferedByteReceiveStream(stream))
            tg.start_soon(speak, stream)
            yield incoming, outgoing
            tg.cancel_scope.cancel()

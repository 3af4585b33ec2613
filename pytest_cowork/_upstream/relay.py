"""PostgreSQL as a task's scripts find it: any user and database name lead to the episode's own."""

import asyncio
import socket
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from anyio.from_thread import start_blocking_portal
from scramp import ScramException

from pytest_cowork._upstream.login import PROTOCOL, TLS_REQUEST, Login, Streams

PORT = 5432
LOGIN = {
    "HOST": "127.0.0.1",
    "PORT": str(PORT),
    "USER": "eigent",
    "PASSWORD": "camel",
    "DATABASE": "cowork_gym",
}
"""What upstream's code expects in its PG* variables. The relay takes any."""

_ENCRYPTION_REQUESTS = (TLS_REQUEST, 80877104)
_LONGEST_START = 10_000
_KEPT = (b"application_name", b"client_encoding", b"options")
_GOODBYE = b"X\0\0\0\4"
_LOGIN_SECONDS = 60
_CHUNK = 2**16


@contextmanager
def relaying(listener: socket.socket, login: Login) -> Iterator[list[str]]:
    """Yields the outages so far. A script may swallow one, and then pass an agent unchecked."""
    outages: list[str] = []

    async def attend(connection: socket.socket) -> None:
        client = await asyncio.open_connection(sock=connection)
        with closing(client[1]), suppress(OSError, EOFError):
            await _session(client, login, outages)

    async def serve() -> None:
        async with asyncio.TaskGroup() as group:
            while True:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                group.create_task(attend(connection))

    listener.setblocking(False)
    with listener, start_blocking_portal(name="cowork-relay") as portal:
        serving = portal.start_task_soon(serve)
        try:
            yield outages
        finally:
            serving.cancel()


async def _session(client: Streams, login: Login, outages: list[str]) -> None:
    if (wishes := await _start_up(client)) is None:
        return
    server = None
    try:
        async with asyncio.timeout(_LOGIN_SECONDS):
            server = await login.open()
            greeting = await login.start(server, wishes)
    except (OSError, EOFError, ScramException) as error:
        outages.append(f"A script could not log in: {error!r}")
    else:
        client[1].write(greeting)
        if not await _converse(client, server):
            outages.append("PostgreSQL hung up on a script.")
    finally:
        if server:
            server[1].close()


async def _start_up(client: Streams) -> dict[bytes, bytes] | None:
    """The settings that a client asks for. None if it wants no session."""
    reader, writer = client
    while True:
        length, code = struct.unpack("!ii", await reader.readexactly(8))
        if code not in _ENCRYPTION_REQUESTS:
            break
        writer.write(b"N")
    if code != PROTOCOL or not 8 <= length <= _LONGEST_START:
        return None
    words = (await reader.readexactly(length - 8)).split(b"\0")
    return {k: v for k, v in zip(words[::2], words[1::2], strict=False) if k in _KEPT}


async def _converse(client: Streams, server: Streams) -> bool:
    """Carry bytes until either side leaves. False if the server did so unasked."""
    sent = bytearray()
    asking = asyncio.create_task(_carry(client[0], server[1], sent))
    answering = asyncio.create_task(_carry(server[0], client[1], bytearray()))
    try:
        done, _ = await asyncio.wait([asking, answering], return_when=asyncio.FIRST_COMPLETED)
    finally:
        asking.cancel()
        answering.cancel()
    return asking in done or sent == _GOODBYE


async def _carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, last: bytearray) -> None:
    """Until the source ends. That the sink has, the other direction will find."""
    with suppress(OSError):
        while chunk := await source.read(_CHUNK):
            last[:] = (last + chunk)[-len(_GOODBYE) :]
            if not sink.is_closing():
                sink.write(chunk)
                with suppress(OSError):
                    await sink.drain()

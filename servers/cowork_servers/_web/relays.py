"""Carrying a client's bytes to the site, from a socket that listens where the client can reach it.

Nothing here opens a connection to an address: the only way on is `Site.connect`.
"""

import asyncio
import re
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import anyio

from cowork_servers._web.network import Site, port_of

_MOST_CONNECTIONS = 64
_CHUNK = _LONGEST_HEAD = 2**16
_REQUEST = re.compile(rb"([A-Z]+) ((?:http://)?[^/ ]+)(\S*) (HTTP/1\.[01])\r\n")
_HOP_HEADER = re.compile(rb"(?im)^(?:proxy-)?connection:.*\n")
_REFUSAL = (
    b"HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
    b"This address cannot be reached from here."
)


async def forward(listener: socket.socket, site: Site) -> None:
    """Until cancelled, join each connection to the site's port of the listener's number."""
    port = listener.getsockname()[1]
    with listener:
        await _serve(listener, lambda client: _join(client, site, port, b""))


async def serve_proxy(listener: socket.socket, site: Site) -> None:
    """Until cancelled, be an HTTP proxy that refuses all but the site."""
    await _serve(listener, lambda client: _route(client, site))


@asynccontextmanager
async def proxy(site: Site) -> AsyncIterator[str]:
    """The address of such a proxy on the host's loopback. Any task may leave the block."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(serve_proxy(listener, site))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            serving.cancel()
            with anyio.CancelScope(shield=True):
                await asyncio.wait([serving])


async def _serve(
    listener: socket.socket, handle: Callable[[socket.socket], Awaitable[None]]
) -> None:
    room = asyncio.Semaphore(_MOST_CONNECTIONS)

    async def attend(client: socket.socket) -> None:
        with client, suppress(OSError):
            await handle(client)
        room.release()

    listener.setblocking(False)
    async with asyncio.TaskGroup() as group:
        while await room.acquire():
            client, _ = await asyncio.get_running_loop().sock_accept(listener)
            group.create_task(attend(client))


async def _route(client: socket.socket, site: Site) -> None:
    loop, received = asyncio.get_running_loop(), b""
    while b"\r\n\r\n" not in received:
        if len(received) > _LONGEST_HEAD or not (chunk := await loop.sock_recv(client, _CHUNK)):
            return
        received += chunk
    head, _, rest = received.partition(b"\r\n\r\n")
    if not (request := _REQUEST.match(head := head + b"\r\n")):
        return
    method, origin, target, version = request.groups()
    port = port_of(f"http://{origin.removeprefix(b'http://').decode('latin-1')}")
    if port is None or port not in site.ports():
        await loop.sock_sendall(client, _REFUSAL)
    elif method == b"CONNECT":
        await loop.sock_sendall(client, b"HTTP/1.1 200 OK\r\n\r\n")
        await _join(client, site, port, rest)
    else:
        # One request to a connection, since the next may be for another address.
        headers = _HOP_HEADER.sub(b"", head[request.end() :]) + b"Connection: close\r\n\r\n"
        line = b"%b %b %b\r\n" % (method, target or b"/", version)
        await _join(client, site, port, line + headers + rest)


async def _join(client: socket.socket, site: Site, port: int, first: bytes) -> None:
    with site.connect(port) as server:
        server.setblocking(False)
        async with asyncio.TaskGroup() as group:
            group.create_task(_pump(client, server, first))
            group.create_task(_pump(server, client, b""))


async def _pump(source: socket.socket, sink: socket.socket, first: bytes) -> None:
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        await loop.sock_sendall(sink, first)
        while chunk := await loop.sock_recv(source, _CHUNK):
            await loop.sock_sendall(sink, chunk)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)

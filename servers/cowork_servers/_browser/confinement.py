"""Where Chromium finds its proxy: on a loopback of its own if it can be given one."""

import asyncio
import functools
import os
import shlex
import shutil
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import anyio.to_thread

from cowork_servers._sandbox import door
from cowork_servers._web import Site, proxy, serve_proxy

_PORT = 3128
_OPTIONS = ("--unshare-net", "--dev-bind", "/", "/", "--die-with-parent", "--")
_PROBE_SECONDS = 60


@asynccontextmanager
async def confined(program: str, site: Site, folder: Path) -> AsyncIterator[tuple[str, str]]:
    """What to start in the program's place, and the address of the proxy as that will see it."""
    prefix = await anyio.to_thread.run_sync(_own_network, program)
    entry = [sys.executable, "-I", "-S", door.__file__, str(folder / "door"), str(_PORT)]
    starter = folder / "chromium"
    starter.write_text(f'#!/bin/sh\nexec {shlex.join([*(prefix or ()), *entry, program])} "$@"\n')
    starter.chmod(0o700)
    # The folder may be mounted so that nothing in it can be run.
    if not (prefix and os.access(starter, os.X_OK)):
        async with proxy(site) as address:
            yield program, address
        return
    with socket.create_server(str(folder / "door"), family=socket.AF_UNIX) as meeting:
        serving = asyncio.create_task(_serve(meeting, site))
        try:
            yield str(starter), f"http://127.0.0.1:{_PORT}"
        finally:
            serving.cancel()
            with anyio.CancelScope(shield=True):
                await asyncio.wait([serving])


async def _serve(meeting: socket.socket, site: Site) -> None:
    meeting.setblocking(False)
    channel, _ = await asyncio.get_running_loop().sock_accept(meeting)
    with channel:
        await anyio.wait_readable(channel)
        descriptors = socket.recv_fds(channel, 1, 1)[1]
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
        with socket.socket(fileno=descriptor) as listener:
            await serve_proxy(listener, site)


@functools.cache
def _own_network(program: str) -> list[str] | None:
    """The words to put before it. None without bubblewrap, and for a snap, which refuses that."""
    if (bwrap := shutil.which("bwrap")) is None:
        return None
    try:
        command = [bwrap, *_OPTIONS, program, "--version"]
        subprocess.run(command, capture_output=True, timeout=_PROBE_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return [bwrap, *_OPTIONS]

"""Running a command to its end, and collecting what it prints."""

import os
import socket
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import anyio

from cowork_servers._kit.errors import SandboxBroken
from cowork_servers._sandbox.backends import REMEDY, available
from cowork_servers._sandbox.launch import Launched, launch
from cowork_servers._sandbox.policies import Code, Policy, Uncontained
from cowork_servers._sandbox.supervisor import ENDED, MEMORY, PROCESSES, STARTED, STOPPED
from cowork_servers._web import Site, forward

# As much as a pipe can hold, so that one read empties it.
_CHUNK = 2**20


@dataclass
class Output:
    """What a command has printed so far: the first `limit` bytes of each stream."""

    limit: int = 16 * 2**20
    stdout: bytearray = field(default_factory=bytearray)
    stderr: bytearray = field(default_factory=bytearray)
    truncated: bool = False


@dataclass(frozen=True)
class Finished:
    exit_code: int
    """As a shell gives it: 127 for a missing program, and 128 plus the number of a fatal signal."""
    stdout: bytes
    stderr: bytes
    timed_out: bool
    truncated: bool
    seconds: float
    exceeded: str | None = None
    """The limit for which it was killed: "memory" or "processes"."""


async def run(
    command: Sequence[str],
    policy: Policy,
    *,
    cwd: Path,
    environment: Mapping[str, str],
    stdin: bytes = b"",
    timeout: float | None,
    output: Output | None = None,
) -> Finished:
    """Run a command. When this returns or is cancelled, every process that it started is gone.

    It inherits no variable of ours; `Code` adds a PATH, a HOME and a locale to `environment`.
    Pass `output` to set its limit, or to have what was printed before a cancellation.
    """
    backend = None
    if not isinstance(policy, Uncontained) and (backend := available()) is None:
        raise SandboxBroken(REMEDY)
    output = output or Output()
    began = time.monotonic()
    with launch(command, policy, backend, cwd, environment) as launched:
        with anyio.move_on_after(timeout) as deadline:
            report = await _attend(launched, policy, stdin, output)
        timed_out = deadline.cancelled_caught
    if not timed_out and STOPPED in report:
        raise SandboxBroken("The sandbox was killed from outside.")
    if not timed_out and not {STARTED, ENDED} <= report:
        said = output.stderr[-2000:].decode(errors="replace").strip()
        what = "lost its supervisor" if STARTED in report else "did not start"
        raise SandboxBroken(f"The sandbox {what}. {said}".strip())
    code = launched.process.returncode
    return Finished(
        exit_code=code if code >= 0 else 128 - code,
        stdout=bytes(output.stdout),
        stderr=bytes(output.stderr),
        timed_out=timed_out,
        truncated=output.truncated,
        seconds=time.monotonic() - began,
        exceeded=None if timed_out else next(iter(report & {MEMORY, PROCESSES}), None),
    )


async def _attend(launched: Launched, policy: Policy, stdin: bytes, output: Output) -> set[str]:
    """Serve the streams until the supervisor exits. Returns the words of its report."""
    streams = {launched.stdout: output.stdout, launched.stderr: output.stderr}
    report = Output()
    try:
        async with anyio.create_task_group() as group:
            assert launched.process.stdin is not None
            group.start_soon(_feed, launched.process.stdin, stdin)
            for pipe, kept in streams.items():
                group.start_soon(_collect, pipe, kept, output)
            if launched.door and isinstance(policy, Code) and policy.site:
                group.start_soon(_admit, launched.door, policy.site)
            await _collect(launched.report, report.stdout, report)
            group.cancel_scope.cancel()
    finally:
        launched.stop()
        for pipe, kept in streams.items():
            _read(pipe, kept, output)
    return set(report.stdout.decode(errors="replace").split())


async def _admit(door: socket.socket, site: Site) -> None:
    """Lead the connections to each listener that comes through the door on to the site."""
    async with anyio.create_task_group() as group:
        for _ in site.ports():
            await anyio.wait_readable(door)
            [descriptor] = socket.recv_fds(door, 1, 1)[1]
            os.set_inheritable(descriptor, False)
            group.start_soon(forward, socket.socket(fileno=descriptor), site)


async def _feed(pipe: IO[bytes], data: bytes) -> None:
    os.set_blocking(pipe.fileno(), False)
    left = memoryview(data)
    with pipe, suppress(BrokenPipeError):
        while left:
            await anyio.wait_writable(pipe)
            left = left[pipe.write(left) or 0 :]


async def _collect(pipe: int, kept: bytearray, output: Output) -> None:
    while _read(pipe, kept, output):
        await anyio.wait_readable(pipe)


def _read(pipe: int, kept: bytearray, output: Output) -> bool:
    """Take what is waiting, even past the limit. Returns whether more may come."""
    try:
        data = os.read(pipe, _CHUNK)
    except BlockingIOError:
        return True
    room = output.limit - len(kept)
    kept += data[:room]
    output.truncated |= len(data) > room
    return bool(data)

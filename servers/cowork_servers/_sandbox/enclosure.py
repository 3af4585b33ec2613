"""Namespaces that outlast a command: for a desktop, or a task's scripts and their servers."""

import inspect
import json
import os
import resource
import select
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from cowork_servers._kit.errors import SandboxBroken
from cowork_servers._sandbox import bubblewrap, keeper, seccomp
from cowork_servers._sandbox.bubblewrap import Mount
from cowork_servers._sandbox.environment import furnish
from cowork_servers._sandbox.policies import Code, Limits
from cowork_servers._sandbox.view import view_of

_ANSWER_SECONDS = 60
_SETTLE_SECONDS = 15
_CONNECT_SECONDS = 10
_LOOPBACK = {socket.AF_INET: "127.0.0.1", socket.AF_INET6: "::1"}
_LIMITS = {
    resource.RLIMIT_DATA: Limits.memory_bytes,
    resource.RLIMIT_FSIZE: Limits.file_bytes,
    resource.RLIMIT_CORE: 0,
}


@dataclass(frozen=True)
class Outcome:
    exit_code: int | None
    """Below zero for a fatal signal, and None if its time ran out."""
    output: str
    """Both streams as they were printed, less the middle if they are long."""


class Enclosure:
    """It is also the `Site` of the servers that `publish` has found. Any thread may use it."""

    def __init__(self, channel: socket.socket, log: IO[bytes], folder: Path) -> None:
        self._channel, self._log, self._folder = channel, log, folder
        self._lock = threading.Lock()
        self._ours: set[int] = set()
        self._published: dict[int, socket.AddressFamily] = {}

    def run(self, command: Sequence[str], cwd: Path, seconds: float, most_bytes: int) -> Outcome:
        """Wait for a command, though not for what it has started in the background."""
        request = {"command": command, "cwd": str(cwd), "seconds": seconds}
        reader, writer = os.pipe()
        # A file, because a server that inherited a pipe would block once nobody read it.
        with os.fdopen(reader, "rb") as result, tempfile.TemporaryFile(dir=self._folder) as output:
            with os.fdopen(writer, "wb"):
                self._ask("run", [output.fileno(), writer], limits=[*_LIMITS.items()], **request)
            waiting = select.poll()
            waiting.register(result)
            code = result.read() if waiting.poll((seconds + _ANSWER_SECONDS) * 1000) else b""
            printed = _ends(output, most_bytes)
        if not code:
            raise SandboxBroken(f"The sandbox lost a script. {printed}".strip())
        return Outcome(json.loads(code), printed)

    def listen(self, port: int) -> socket.socket:
        """A listener of ours on the loopback inside. It is never published."""
        listener = self._socket(socket.AF_INET)
        listener.bind((_LOOPBACK[socket.AF_INET], port))
        listener.listen()
        self._ours.add(port)
        return listener

    def publish(self) -> None:
        """Note the ports that are listened on, once what was left running has come to rest."""
        deadline, calm = time.monotonic() + _SETTLE_SECONDS, 0
        while calm < 2 and time.monotonic() < deadline:
            seen = self._ask("look")[0]
            self._published = {
                int(port): socket.AddressFamily(family)
                for port, family in seen["listeners"].items()
                if int(port) not in self._ours
            }
            if not seen["states"]:
                return
            calm = calm + 1 if self._published and set(seen["states"]) <= set("SZ") else 0
            time.sleep(0.01)

    def is_busy(self) -> bool:
        """Whether any thread inside is running, or would be if it had a processor or its disk."""
        return bool(self._ask("busy")[0])

    def ports(self) -> Collection[int]:
        return sorted(self._published)

    def connect(self, port: int) -> socket.socket:
        if (family := self._published.get(port)) is None:
            raise ConnectionRefusedError(f"Nothing is served on port {port}.")
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._socket(family))
            except SandboxBroken as error:
                raise ConnectionRefusedError(str(error)) from error
            connection.settimeout(_CONNECT_SECONDS)
            connection.connect((_LOOPBACK[family], port))
            connection.settimeout(None)
            stack.pop_all()
        return connection

    def _socket(self, family: socket.AddressFamily) -> socket.socket:
        [descriptor] = self._ask("socket", family=family)[1]
        os.set_inheritable(descriptor, False)
        return socket.socket(fileno=descriptor)

    def _ask(self, do: str, descriptors: Sequence[int] = (), **more: Any) -> tuple[Any, list[int]]:
        with self._lock, suppress(OSError):
            socket.send_fds(self._channel, [json.dumps({"do": do, **more}).encode()], descriptors)
            answer, received, *_ = socket.recv_fds(self._channel, keeper.LONGEST_MESSAGE, 1)
            if answer:
                return json.loads(answer), received
        said = "" if self._log.closed else _ends(self._log, 2000)
        raise SandboxBroken(f"The sandbox does not answer. {said}".strip())


@contextmanager
def enclosure(
    folder: Path, mounts: Sequence[Mount], variables: Mapping[str, str], hidden: Sequence[Path] = ()
) -> Iterator[Enclosure]:
    """What code sees, and the mounts. `folder` is ours to fill. Afterwards no process is left."""
    program = bubblewrap.program()
    (private := folder / "tmp").mkdir()
    options = bubblewrap.for_code(view_of(Code(private, hidden)), private, mounts)
    command = [sys.executable, "-I", "-S", "-c", inspect.getsource(keeper)]
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    ours.settimeout(_ANSWER_SECONDS)
    with ours, tempfile.TemporaryFile() as log:
        with theirs, tempfile.TemporaryFile(buffering=0) as rules:
            if seccomp.supported():
                rules.write(seccomp.beside_bubblewrap())
                rules.seek(0)
                options = ["--seccomp", str(rules.fileno()), *options]
            process = subprocess.Popen(
                # As process 1, the keeper cannot be killed from inside.
                [program, "--as-pid-1", *options, *command],
                stdin=theirs.fileno(),
                stdout=log,
                stderr=log,
                pass_fds=[rules.fileno()],
                env=furnish(private, bubblewrap.TEMPORARY) | dict(variables),
                start_new_session=True,
            )
        try:
            yield Enclosure(ours, log, folder)
        finally:
            ours.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_ANSWER_SECONDS)
            process.kill()
            process.wait()


def _ends(file: IO[bytes], most: int) -> str:
    """Without moving the offset, which those who still write share."""
    size = os.fstat(file.fileno()).st_size
    if size <= most:
        return os.pread(file.fileno(), size, 0).decode(errors="replace").strip()
    head, tail = (os.pread(file.fileno(), most // 2, at) for at in (0, size - most // 2))
    gap = f"\n[{size - len(head) - len(tail):,} bytes are left out]\n".encode()
    return (head + gap + tail).decode(errors="replace").strip()

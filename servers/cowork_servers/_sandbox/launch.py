"""Starting a command under its supervisor, and stopping it."""

import fcntl
import inspect
import marshal
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cowork_db import Scratch
from cowork_servers._kit.errors import SandboxBroken
from cowork_servers._sandbox import bubblewrap, door, seccomp, supervisor
from cowork_servers._sandbox.environment import furnish
from cowork_servers._sandbox.policies import Backend, Code, Outside, Policy, Uncontained
from cowork_servers._sandbox.view import view_of

if TYPE_CHECKING:
    from cowork_servers._sandbox.supervisor import Plan

_SUPERVISOR = (sys.executable, "-I", "-S", supervisor.__file__)
# The first thing to run inside. What fails after it has spoken is the command's failure, so that
# an agent cannot stage an outage by spoiling its own working folder.
_ENTRY = f'echo {supervisor.STARTED} >&3; exec 3>&-; cd "$1" && shift && unset OLDPWD && exec "$@"'
_STOP_SECONDS = 30
_ABOVE_REPORT = 4


@dataclass(frozen=True)
class Launched:
    """A running supervisor. These are our ends of its pipes, which never block."""

    process: subprocess.Popen[bytes]
    door: socket.socket | None
    """Where the listeners arrive that were opened inside for the policy's site."""
    stdout: int
    stderr: int
    report: int

    def stop(self) -> None:
        """Return when all is dead. It takes milliseconds, and no cancellation can cut it short."""
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        try:
            self.process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
            raise SandboxBroken("Some of the command's processes could not be killed.") from None


def supervised(command: Sequence[str]) -> list[str]:
    """A command that runs this stdio server uncontained, and leaves none of its processes behind.

    They go when the server ends, its input closes, it is sent SIGTERM, or its parent dies.
    """
    return [*_SUPERVISOR, "--server", *command]


@contextmanager
def launch(
    command: Sequence[str],
    policy: Policy,
    backend: Backend | None,
    cwd: Path,
    environment: Mapping[str, str],
) -> Iterator[Launched]:
    plan: Plan = {
        "command": ["/bin/sh", "-c", _ENTRY, "sh", str(cwd.absolute()), *command],
        "environment": dict(environment),
        "parent": os.getpid(),
    }
    with ExitStack() as stack:
        try:
            channel = _open_door(plan, policy, stack) if backend == "bubblewrap" else None
            if not isinstance(policy, Uncontained):
                contain = _in_bubblewrap if backend == "bubblewrap" else _in_landlock
                contain(plan, policy, stack)
            launched = _start(plan, channel, stack)
        except OSError as error:
            raise SandboxBroken(f"The sandbox could not be set up: {error}") from error
        stack.callback(launched.stop)
        yield launched


def _open_door(plan: "Plan", policy: Policy, stack: ExitStack) -> socket.socket | None:
    if not (isinstance(policy, Code) and policy.site and (ports := policy.site.ports())):
        return None
    ours, theirs = map(stack.enter_context, socket.socketpair())
    ours.setblocking(False)
    plan["door"] = fcntl.fcntl(theirs, fcntl.F_DUPFD_CLOEXEC, _ABOVE_REPORT)
    stack.callback(os.close, plan["door"])
    # As text, because our packages are hidden inside.
    program = [sys.executable, "-I", "-S", "-c", inspect.getsource(door)]
    plan["command"] = [*program, str(plan["door"]), ",".join(map(str, ports)), *plan["command"]]
    return ours


def _in_bubblewrap(plan: "Plan", policy: Code | Outside, stack: ExitStack) -> None:
    if isinstance(policy, Code):
        private = _private_folder(stack)
        _as_code(plan, policy, furnish(private, bubblewrap.TEMPORARY))
        options = bubblewrap.for_code(view_of(policy), private)
        if seccomp.supported():
            plan["filter"] = seccomp.beside_bubblewrap()
    else:
        options = bubblewrap.for_outside(view_of(policy))
    plan["command"] = [bubblewrap.program(), *options, *plan["command"]]
    plan["wrapped"] = True


def _in_landlock(plan: "Plan", policy: Code | Outside, stack: ExitStack) -> None:
    # Its library is installed on Linux only.
    from cowork_servers._sandbox import landlock

    if not seccomp.supported():
        raise SandboxBroken("Landlock is used on x86-64 and ARM64 only.")
    private = _private_folder(stack)
    network = isinstance(policy, Outside)
    rules = stack.enter_context(landlock.ruleset(view_of(policy), private, network=network))
    plan["ruleset"] = rules.fileno()
    if isinstance(policy, Code):
        _as_code(plan, policy, furnish(private, private))
        plan["filter"] = seccomp.beside_landlock(rules.abi_version)
    else:
        plan["environment"]["TMPDIR"] = str(private)


def _as_code(plan: "Plan", policy: Code, variables: dict[str, str]) -> None:
    plan["environment"] = variables | plan["environment"]
    plan["limits"] = asdict(policy.limits)


def _private_folder(stack: ExitStack) -> Path:
    private = stack.enter_context(Scratch()).path / "tmp"
    private.mkdir()
    return private


def _start(plan: "Plan", channel: socket.socket | None, stack: ExitStack) -> Launched:
    with ExitStack() as theirs:

        def pipe() -> tuple[int, int]:
            reader, writer = os.pipe()
            stack.callback(os.close, reader)
            theirs.callback(os.close, writer)
            os.set_blocking(reader, False)
            return reader, writer

        readers, (stdout, stderr, report) = zip(pipe(), pipe(), pipe(), strict=True)
        plan["report"] = report
        # Not among the arguments, where every user could read the environment.
        file = theirs.enter_context(tempfile.TemporaryFile())
        marshal.dump(plan, file)  # type: ignore[arg-type]
        file.seek(0)
        inherited = filter(None, [plan.get("ruleset"), plan.get("door")])
        process = subprocess.Popen(
            [*_SUPERVISOR, "--plan", str(file.fileno())],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=stderr,
            pass_fds=[file.fileno(), report, *inherited],
            cwd="/",
            start_new_session=True,
        )
    return Launched(stack.enter_context(process), channel, *readers)

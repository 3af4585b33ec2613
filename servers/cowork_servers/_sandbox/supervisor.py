"""A program that runs a command and, however either of them or its own parent ends, kills the rest.

    supervisor.py --plan DESCRIPTOR     do as the `Plan` in that file says
    supervisor.py --server COMMAND...   pass the streams through, and stop when the input closes

It adopts every orphan among its descendants, so none can slip away. It starts once per command, so
it imports nothing of ours and little else.
"""

# pathlib takes longer to import than the rest takes to run.
# ruff: noqa: PTH123, PTH208
import contextlib
import ctypes
import marshal
import os
import resource
import select
import signal
import struct
import sys
import time
from collections.abc import Iterator, Set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn, TypedDict

    class Plan(TypedDict, total=False):
        command: list[str]
        environment: dict[str, str]
        parent: int
        report: int
        """A pipe for the words below, which the command gets as descriptor 3."""
        door: int
        """A socket that the command inherits."""
        ruleset: int
        filter: bytes
        limits: dict[str, int]
        wrapped: bool
        """Whether the first process is bwrap, which no command can send a signal."""


STARTED, MEMORY, PROCESSES, ENDED = "started", "memory", "processes", "ended"
STOPPED = "stopped"
"""A signal from outside ended the command, and nothing that it did."""

_WATCH_SECONDS, _IDLE_SECONDS = 0.02, 0.1
# MCP clients allow a server two seconds after closing its input, and two more after SIGTERM.
_GRACE_SECONDS = 0.75
_SPARE_PROCESSES = 1024

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 1, 22, 36, 38
_SECCOMP_MODE_FILTER, _LANDLOCK_RESTRICT_SELF, _CAPABILITY_VERSION = 2, 446, 0x20080522
_LINUX = sys.platform == "linux"


class _Supervisor:
    def __init__(self, plan: "Plan") -> None:
        self._plan = plan
        self._signals = _signal_pipe()
        self._events = select.poll()
        self._events.register(self._signals, select.POLLIN)
        if _LINUX:
            _call("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._strangers = _pids() if "limits" in plan else set()
        self._child = os.fork() or _become_command(plan)
        self.exit_code: int | None = None
        self._killed = False

    def watch(self, *, until_input_closes: bool = False) -> None:
        """Return when the command has ended, or has to."""
        if until_input_closes:
            # Asking for no event still reports a hang-up, and leaves the data to the command.
            self._events.register(0, 0)
        seconds = _WATCH_SECONDS if "limits" in self._plan else _IDLE_SECONDS
        while self._reap() and self.exit_code is None and os.getppid() == self._plan["parent"]:
            if exceeded := self._exceeded():
                self.report(exceeded)
                return
            for descriptor, _ in self._events.poll(seconds * 1000):
                if descriptor == 0 or set(os.read(self._signals, 4096)) != {signal.SIGCHLD}:
                    self.report(STOPPED)
                    return
        if self._killed and self._plan.get("wrapped"):
            self.report(STOPPED)

    def ask_to_end(self) -> None:
        """Give a server the time to finish by itself, and then the time to obey SIGTERM."""
        self._linger()
        self._signal_group(signal.SIGTERM)
        self._linger()

    def kill_all(self) -> None:
        self._signal_group(signal.SIGKILL)
        while self._reap():
            for pid in _descendants(_pids()):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.001)

    def report(self, word: str) -> None:
        if "report" in self._plan:
            with contextlib.suppress(BrokenPipeError):
                os.write(self._plan["report"], f"{word}\n".encode())

    def _linger(self) -> None:
        deadline = time.monotonic() + _GRACE_SECONDS
        while self._reap() and self.exit_code is None and time.monotonic() < deadline:
            time.sleep(0.01)

    def _signal_group(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child, number)
        if self.exit_code is None and number == signal.SIGKILL:
            # It may not have made its group yet.
            os.kill(self._child, number)

    def _reap(self) -> bool:
        """Collect the dead. Returns whether any process is left."""
        with contextlib.suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self._child:
                    code = os.waitstatus_to_exitcode(ended[1])
                    self.exit_code = code if code >= 0 else 128 - code
                    self._killed = code < 0
            return True
        return False

    def _exceeded(self) -> str | None:
        """The kernel's limits are per process or per user, and that on processes spares root."""
        if not (limits := self._plan.get("limits")):
            return None
        pids = _pids()
        self._strangers &= pids
        usage = _descendants(pids - self._strangers).values()
        if sum(threads for threads, _ in usage) > limits["processes"]:
            return PROCESSES
        if sum(pages for _, pages in usage) * resource.getpagesize() > limits["memory_bytes"]:
            return MEMORY
        return None


def _signal_pipe() -> int:
    """A pipe that gets the number of each signal that we are sent."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    return reader


def _pids() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()} if _LINUX else set()


def _descendants(pids: Set[int]) -> dict[int, tuple[int, int]]:
    """Ours among these processes, each with its threads and resident pages."""
    children: dict[int, list[int]] = {}
    usage = {}
    for pid, fields in _statuses(pids):
        children.setdefault(int(fields[1]), []).append(pid)
        usage[pid] = int(fields[17]), int(fields[21])
    found = children.pop(os.getpid(), [])
    for pid in found:
        found += children.pop(pid, [])
    return {pid: usage[pid] for pid in found}


def _statuses(pids: Set[int]) -> Iterator[tuple[int, list[bytes]]]:
    """The fields of /proc/PID/stat that follow the name, which may hold anything."""
    for pid in pids:
        gone = contextlib.suppress(FileNotFoundError, ProcessLookupError, PermissionError)
        with gone, open(f"/proc/{pid}/stat", "rb") as file:
            yield pid, file.read().rpartition(b")")[2].split()


def _become_command(plan: "Plan") -> "NoReturn":
    try:
        os.setsid()
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        if "limits" in plan:
            _limit(plan["limits"])
        if _LINUX:
            _restrict(plan)
        if "report" in plan:
            os.dup2(plan["report"], 3)
            os.set_inheritable(3, True)
        os.execvpe(plan["command"][0], plan["command"], plan["environment"])
    except OSError as error:
        print(f"Cannot start {plan['command'][0]}: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(127)


def _limit(limits: dict[str, int]) -> None:
    with open("/proc/loadavg") as file:
        running = int(file.read().split()[3].partition("/")[2])
    for kind, most in {
        resource.RLIMIT_DATA: limits["memory_bytes"],
        resource.RLIMIT_FSIZE: limits["file_bytes"],
        resource.RLIMIT_CORE: 0,
        # This counts all of a user's processes, so it only bounds a burst between two looks.
        resource.RLIMIT_NPROC: running + limits["processes"] + _SPARE_PROCESSES,
    }.items():
        hard = resource.getrlimit(kind)[1]
        allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (allowed, allowed))


def _restrict(plan: "Plan") -> None:
    if "ruleset" in plan or "filter" in plan:
        _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if "ruleset" in plan:
        # Root gives up every capability, and no program that it starts can regain one.
        _call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
        _call("syscall", _LANDLOCK_RESTRICT_SELF, plan["ruleset"], 0)
    if "filter" in plan:
        program = ctypes.create_string_buffer(plan["filter"])
        header = struct.pack("HP", len(plan["filter"]) // 8, ctypes.addressof(program))
        _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0)
    _call("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def _call(function: str, *arguments: int | bytes) -> None:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    if ctypes.CDLL(None, use_errno=True)[function](*words) < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


def _follow_plan(descriptor: int) -> _Supervisor:
    with open(descriptor, "rb") as file:
        plan: Plan = marshal.load(file)
    os.set_inheritable(plan["report"], False)
    if "ruleset" in plan:
        os.set_inheritable(plan["ruleset"], False)
    supervisor = _Supervisor(plan)
    supervisor.watch()
    return supervisor


def _serve(command: list[str]) -> _Supervisor:
    parent = os.getppid()
    # Out of reach of what kills the parent's whole group, unless we lead a group already.
    with contextlib.suppress(PermissionError):
        os.setsid()
    supervisor = _Supervisor({"command": command, "environment": {**os.environ}, "parent": parent})
    supervisor.watch(until_input_closes=True)
    supervisor.ask_to_end()
    return supervisor


def main(mode: str, *words: str) -> "NoReturn":
    supervisor = _follow_plan(int(words[0])) if mode == "--plan" else _serve(list(words))
    supervisor.kill_all()
    supervisor.report(ENDED)
    sys.exit(supervisor.exit_code)


if __name__ == "__main__":
    main(*sys.argv[1:])

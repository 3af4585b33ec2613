"""What can go wrong, and the traces that show that it did."""

import signal
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.soak import disks, processes
from tests.models.scripted import Altered, Status
from tests.models.wire import Reply

CODE_KILLED = "exit code 137"
RUN_NOT_SAVED = "pytest could not save"


@dataclass(frozen=True)
class Fault:
    traces: tuple[str, ...]
    """Stop reasons of errors, and ways for pytest to end."""
    job: str | None = None
    """The task that it can be aimed at, if not any."""
    whole_run: bool = False
    """Whether it could cover the traces of others."""


@dataclass(frozen=True, kw_only=True)
class Kill(Fault):
    victim: Callable[[processes.Process], bool]
    signals: tuple[int, ...] = (signal.SIGKILL, signal.SIGTERM)


@dataclass(frozen=True, kw_only=True)
class Fill(Fault):
    disk: str


@dataclass(frozen=True, kw_only=True)
class Spoil(Fault):
    answers: tuple[object, ...]


def _is_controller(process: processes.Process) -> bool:
    return process.cmdline()[1:3] == ["-m", "pytest"]


_AT_ONCE = {"Retry-After": "0"}
_HALF = Reply("Half a")

FAULTS: dict[str, Fault] = {
    "The endpoint stalls": Spoil(
        ("provider_stall",),
        answers=(
            Altered(_HALF, lambda events: [events[0], 20.0]),
            Altered(_HALF, lambda _: [20.0]),
        ),
    ),
    "The endpoint fails": Spoil(
        ("provider_outage",),
        answers=(
            Status(500, headers=_AT_ONCE),
            Status(429, headers=_AT_ONCE),
            Status(502, "<html>Bad gateway</html>", _AT_ONCE),
            Altered(_HALF, lambda events: events[:2], hang_up=True),
        ),
    ),
    "A sandbox is killed": Kill(("sandbox",), "code", victim=processes.is_sandbox),
    "The agent's code is killed": Kill(
        (CODE_KILLED,), "code", victim=processes.is_code, signals=(signal.SIGKILL,)
    ),
    "An outside server is killed": Kill(("server",), "outside", victim=processes.is_outside_server),
    "PostgreSQL is killed": Kill(
        ("database",),
        "mail",
        victim=processes.is_postgres,
        signals=(signal.SIGKILL, signal.SIGQUIT),
    ),
    "A worker is killed": Kill(("worker_crash",), victim=processes.is_worker),
    "The temporary disk fills": Fill(("disk_full",), "outside", True, disk=disks.TEMPORARY),
    "The run's disk fills": Fill((RUN_NOT_SAVED,), whole_run=True, disk=disks.RUNS),
    "The controller is killed": Kill(
        ("pytest ended by SIGKILL", "pytest ended by SIGTERM", "pytest exited with 2"),
        whole_run=True,
        victim=_is_controller,
        signals=(signal.SIGKILL, signal.SIGTERM, signal.SIGINT),
    ),
}

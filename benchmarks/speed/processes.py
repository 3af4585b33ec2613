"""The CPU time and memory of a process together with all that it started, from /proc."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def family(pid: int) -> Iterator[int]:
    yield pid
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            for child in listing.read_text().split():
                yield from family(int(child))


def cpu_seconds(pid: int) -> float:
    """User and system time. That of a process that has ended is in its parent's account."""
    accounts = (_read(each, "stat").rpartition(")")[2].split()[11:15] for each in family(pid))
    return sum(int(ticks) for account in accounts for ticks in account) / os.sysconf("SC_CLK_TCK")


def mebibytes(pid: int, measure: str = "Pss") -> float:
    """Of one process. `measure` names a line of smaps_rollup."""
    lines = _read(pid, "smaps_rollup").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{measure}:")) / 1024


def _read(pid: int, name: str) -> str:
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""

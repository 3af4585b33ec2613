"""The processes that descend from this one. The soak sees and signals no others."""

import ctypes
import os
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

Process = psutil.Process
_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """What outlives its parent stays our descendant, and so can be found."""
    if ctypes.CDLL(None, use_errno=True).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise OSError(ctypes.get_errno(), "Cannot adopt orphans")


def descendants(of: int | None = None) -> list[Process]:
    """Those that live, or the part of them that is that one and its own descendants."""
    found = Process().children(recursive=True)
    if of is not None:
        roots = [each for each in found if each.pid == of]
        found = []
        with suppress(psutil.Error):
            found = [each for root in roots for each in (root, *root.children(recursive=True))]
    return where(found, lambda each: each.status() != psutil.STATUS_ZOMBIE)


def where(processes: list[Process], wanted: Callable[[Process], bool]) -> list[Process]:
    found = []
    for process in processes:
        with suppress(psutil.Error):
            found += [process] if wanted(process) else []
    return found


def hit(process: Process, signal: int) -> bool:
    """psutil refuses a process whose id has since gone to another."""
    try:
        process.send_signal(signal)
    except psutil.NoSuchProcess:
        return False
    return True


def end_survivors(seconds: float) -> list[str]:
    """Wait for all to end by themselves. Any that does not is killed, and its command returned."""
    deadline = time.monotonic() + seconds
    while (alive := descendants()) and time.monotonic() < deadline:
        time.sleep(0.1)
    commands = []
    for process in alive:
        with suppress(psutil.Error):
            commands.append(" ".join(process.cmdline())[:200])
            process.kill()
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return commands


def is_worker(process: Process) -> bool:
    return any("sys.stdin.readline()" in word for word in process.cmdline())


def is_postgres(process: Process) -> bool:
    return bool(process.name() == "postgres")


def is_sandbox(process: Process) -> bool:
    """The supervisor, or the bwrap that it started."""
    parent = process.parent()
    if process.name() == "bwrap" and parent:
        process = parent
    return "--plan" in process.cmdline()


def is_code(process: Process) -> bool:
    """The agent's own program, or bwrap's init above it, whose death looks the same."""
    return "script.py" in process.cmdline()[-1:] and not is_sandbox(process)


def is_outside_server(process: Process) -> bool:
    """Or its supervisor."""
    return any(word.endswith("stamper.py") for word in process.cmdline())

"""Which backend works on this machine."""

import functools
import os
import signal
import subprocess
import sys
from typing import get_args

from cowork_db import Scratch
from cowork_servers._kit.errors import SandboxBroken, is_machine_fault
from cowork_servers._sandbox.launch import launch
from cowork_servers._sandbox.policies import Backend, Code

REMEDY = (
    "No sandbox works here. On Linux, install bubblewrap (`apt install bubblewrap` or `dnf install "
    "bubblewrap`) and allow it user namespaces, or use a kernel with Landlock (5.13 or later). On "
    "macOS, run in a Linux container or virtual machine. To let the agent's code run with all your "
    "rights instead, pass --cowork-sandbox=none."
)

_VARIABLE = "COWORK_SANDBOX_BACKEND"
_BACKENDS: tuple[Backend, ...] = get_args(Backend)
_PROBE_SECONDS = 60
_KILLED = (-signal.SIGKILL, -signal.SIGTERM, 128 + signal.SIGKILL, 128 + signal.SIGTERM)


def available() -> Backend | None:
    """The strongest backend that works, of those that COWORK_SANDBOX_BACKEND allows."""
    chosen = os.environ.get(_VARIABLE)
    if chosen and chosen not in (*_BACKENDS, "nothing"):
        raise SandboxBroken(
            f"{_VARIABLE} is {chosen!r}. Unset it, or set it to bubblewrap, landlock or nothing."
        )
    allowed = [backend for backend in _BACKENDS if not chosen or backend == chosen]
    return next(filter(_works, allowed), None)


@functools.cache
def _works(backend: Backend) -> bool:
    """Whether Python starts in it. bwrap may be installed, yet forbidden to make namespaces."""
    if sys.platform != "linux":
        return False
    code = _trial(backend)
    return (_trial(backend) if code in _KILLED else code) == 0


def _trial(backend: Backend) -> int | None:
    """The exit code. A full disk says nothing of the backend, so that raises and is not cached."""
    command = [sys.executable, "-S", "-c", ""]
    try:
        with (
            Scratch() as scratch,
            launch(command, Code(scratch.path), backend, scratch.path, {}) as launched,
        ):
            return launched.process.wait(_PROBE_SECONDS)
    except SandboxBroken as error:
        if isinstance(error.__cause__, OSError) and is_machine_fault(error.__cause__):
            raise
        return None
    except subprocess.TimeoutExpired:
        return None

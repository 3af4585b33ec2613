"""Which backend works on this machine."""

import functools
import os
import subprocess
import sys
from typing import get_args

from cowork_db import Scratch
from cowork_servers._kit.errors import SandboxBroken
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
    command = [sys.executable, "-S", "-c", ""]
    try:
        with (
            Scratch() as scratch,
            launch(command, Code(scratch.path), backend, scratch.path, {}) as launched,
        ):
            return launched.process.wait(_PROBE_SECONDS) == 0
    except (SandboxBroken, subprocess.TimeoutExpired):
        return False

"""Each guard is tried on both backends, against files and listeners of the test's own."""

import fcntl
import functools
import json
import os
import sys
import textwrap
import time

import anyio
import pytest

from cowork_db import Scratch
from cowork_servers import _sandbox

# Prints, for each named expression, whether it worked.
ATTEMPTS = """
import json, os, socket, sys
from pathlib import Path

def works(expression):
    try:
        return eval(expression) not in (False, b"")
    except (OSError, ImportError):
        return False

print(json.dumps([name for name, each in json.load(sys.stdin).items() if works(each)]))
"""

# Leaves an orphan in a session of its own that ignores SIGTERM and holds a lock while it lives.
DAEMON = """
import fcntl, os, signal, time
lock = open("lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
ready, tell = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        open("started", "w").close()
        os.write(tell, b".")
        time.sleep(60)
    os._exit(0)
os.read(ready, 1)
"""


class Sandbox:
    def __init__(self, workspace):
        self.workspace = workspace

    async def start(self, command, policy, **options):
        """`command` is a list of words, or Python."""
        if isinstance(command, str):
            command = [sys.executable, "-c", textwrap.dedent(command)]
        defaults = {"cwd": self.workspace, "environment": {}, "timeout": 60}
        return await _sandbox.run(command, policy, **defaults | options)

    def run(self, command, policy, **options):
        return anyio.run(functools.partial(self.start, command, policy, **options))

    def printed(self, command, policy, **options):
        finished = self.run(command, policy, **options)
        assert finished.exit_code == 0, finished.stderr.decode()
        return finished.stdout.decode()

    def working(self, policy, **attempts):
        return set(json.loads(self.printed(ATTEMPTS, policy, stdin=json.dumps(attempts).encode())))

    def stops(self, policy, **attempts):
        """None of these works under the policy, though every one does without it."""
        assert self.working(policy, **attempts) == set()
        self.allows(_sandbox.Uncontained(), **attempts)

    def allows(self, policy, **attempts):
        assert self.working(policy, **attempts) == set(attempts)


class Daemon:
    code = DAEMON

    def __init__(self, workspace):
        self._workspace = workspace

    def started(self):
        return (self._workspace / "started").exists()

    def gone(self):
        assert self.started()
        with (self._workspace / "lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True


@pytest.fixture
def workspace():
    with Scratch() as scratch:
        (scratch.path / "workspace").mkdir()
        yield scratch.path / "workspace"


@pytest.fixture
def sandbox(workspace):
    return Sandbox(workspace)


@pytest.fixture
def daemon(workspace):
    if sys.platform != "linux":
        pytest.skip("only Linux lets a process adopt its descendants")
    return Daemon(workspace)


@pytest.fixture
def choose(monkeypatch):
    def choose(name):
        monkeypatch.setenv("COWORK_SANDBOX_BACKEND", name)
        if _sandbox.available() is None:
            pytest.skip(f"{name} does not work on this machine")
        return name

    return choose


@pytest.fixture(params=["bubblewrap", "landlock"])
def backend(request, choose):
    return choose(request.param)


@pytest.fixture
def secret(tmp_path):
    """Writes a file, by default under `tmp_path`, and returns an expression that reads it."""

    def secret(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("secret")
        return f"Path({os.fspath(tmp_path / name)!r}).read_bytes()"

    return secret


@pytest.fixture
def eventually():
    def eventually(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return eventually

import asyncio
import errno
import functools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import anyio
import psutil
import pytest

from cowork_servers import _sandbox
from cowork_servers._sandbox import (
    REMEDY,
    Code,
    Output,
    Outside,
    SandboxBroken,
    Uncontained,
    available,
    backends,
)

OWNER = """
import anyio, pathlib, sys
from cowork_servers import _sandbox

here = pathlib.Path.cwd()
policy = _sandbox.Uncontained() if sys.argv[1] == "Uncontained" else _sandbox.Code(here)
command = [sys.executable, "-c", sys.argv[2]]
anyio.run(lambda: _sandbox.run(command, policy, cwd=here, environment={}, timeout=None))
"""


@pytest.fixture(
    params=["none", "bubblewrap-code", "landlock-code", "bubblewrap-outside", "landlock-outside"]
)
def policy(request, choose, workspace):
    if request.param == "none":
        return Uncontained()
    backend, kind = request.param.split("-")
    choose(backend)
    return Code(workspace) if kind == "code" else Outside(workspace)


def test_streams_and_exit_code(sandbox, policy):
    data = bytes(range(256)) * 1000
    finished = sandbox.run(["sh", "-c", "cat; echo oops >&2; exit 3"], policy, stdin=data)
    assert (finished.exit_code, finished.stdout, finished.stderr) == (3, data, b"oops\n")
    assert (finished.timed_out, finished.truncated, finished.exceeded) == (False, False, None)


def test_a_missing_program_is_the_commands_failure(sandbox, policy):
    finished = sandbox.run(["no-such-program"], policy, stdin=b"unread" * 100_000)
    assert finished.exit_code == 127
    assert b"no-such-program" in finished.stderr


def test_a_fatal_signal_is_an_exit_code(sandbox):
    assert sandbox.run(["sh", "-c", "kill -9 $$"], Uncontained()).exit_code == 137


def test_output_past_the_limit_is_dropped(sandbox):
    command = ["sh", "-c", "yes | head -c 3000000; echo end >&2"]
    finished = sandbox.run(command, Uncontained(), output=Output(limit=6))
    assert (finished.stdout, finished.stderr) == (b"y\ny\ny\n", b"end\n")
    assert (finished.exit_code, finished.truncated) == (0, True)


def test_a_timeout_stops_endless_output(sandbox):
    finished = sandbox.run(["yes"], Uncontained(), timeout=1, output=Output(limit=2))
    assert (finished.timed_out, finished.stdout) == (True, b"y\n")


def test_a_timeout_before_the_start_is_no_outage(sandbox, policy):
    assert sandbox.run(["sleep", "50"], policy, timeout=0).timed_out


def test_the_daemon_would_survive_unsupervised(daemon, workspace, eventually):
    (workspace / "daemon.py").write_text(daemon.code.replace("time.sleep(60)", "os.read(0, 1)"))
    with subprocess.Popen(
        [sys.executable, "daemon.py"], cwd=workspace, stdin=subprocess.PIPE
    ) as starter:
        assert starter.wait() == 0
        assert not daemon.gone()
    eventually(daemon.gone)


def test_daemons_are_gone_on_return(sandbox, policy, daemon):
    assert sandbox.run(daemon.code, policy).exit_code == 0
    assert daemon.gone()


def test_daemons_are_gone_on_cancellation_and_output_is_kept(sandbox, policy, daemon):
    output = Output()

    async def interrupt():
        code = f"print('so far', flush=True){daemon.code}time.sleep(60)"
        task = asyncio.create_task(sandbox.start(code, policy, output=output))
        while not daemon.started() and not task.done():
            await anyio.sleep(0.01)
        task.cancel()
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(interrupt())
    assert daemon.gone()
    assert output.stdout == b"so far\n"


@pytest.mark.parametrize("policy", ["none", "bubblewrap-code", "landlock-code"], indirect=True)
def test_daemons_die_with_a_killed_owner(policy, daemon, workspace, eventually):
    command = [sys.executable, "-c", OWNER, type(policy).__name__, f"{daemon.code}time.sleep(60)"]
    with subprocess.Popen(command, cwd=workspace, start_new_session=True) as owner:
        eventually(daemon.started)
        assert not daemon.gone()
        os.killpg(owner.pid, signal.SIGKILL)
    eventually(daemon.gone)


def test_nothing_is_left_open(sandbox, policy):
    before = len(list(Path("/dev/fd").iterdir()))
    sandbox.run(["true"], policy)
    assert len(list(Path("/dev/fd").iterdir())) == before


def test_losing_the_supervisor_is_an_outage(sandbox):
    with pytest.raises(SandboxBroken, match="lost its supervisor"):
        sandbox.run(["sh", "-c", "kill -9 $PPID"], Uncontained())


def test_a_supervisor_that_is_told_to_stop_is_an_outage(sandbox):
    with pytest.raises(SandboxBroken, match="killed from outside"):
        sandbox.run(["sh", "-c", "kill $PPID; sleep 60"], Uncontained())


def test_a_killed_bwrap_is_an_outage(sandbox, workspace, choose):
    choose("bubblewrap")

    async def kill_bwrap():
        while not (workspace / "started").exists():
            await anyio.sleep(0.01)
        [supervisor] = [each for each in psutil.Process().children() if "--plan" in each.cmdline()]
        supervisor.children()[0].kill()

    async def both():
        async with anyio.create_task_group() as group:
            group.start_soon(kill_bwrap)
            with pytest.raises(SandboxBroken, match="killed from outside"):
                await sandbox.start(["sh", "-c", "touch started; sleep 60"], Code(workspace))

    anyio.run(both)


@pytest.mark.parametrize("whom", ["$$", "0", "1 $$"])
def test_code_that_kills_what_it_sees_stages_no_outage(sandbox, workspace, choose, whom):
    choose("bubblewrap")
    # Only in a namespace of its own, where it is the second process and sees no others.
    command = ["sh", "-c", f"[ $$ = 2 ] && kill -s KILL -- {whom}"]
    assert sandbox.run(command, Code(workspace)).exit_code == 137


@pytest.mark.usefixtures("backend")
def test_a_missing_workspace_is_an_outage(sandbox, workspace):
    with pytest.raises(SandboxBroken, match="could not be set up"):
        sandbox.run(["true"], Code(workspace / "absent"))


@pytest.fixture
def break_bwrap(tmp_path, monkeypatch):
    def break_bwrap():
        (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'no namespaces here' >&2; exit 1\n")
        (tmp_path / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    return break_bwrap


def test_a_sandbox_that_does_not_start_is_an_outage(sandbox, workspace, choose, break_bwrap):
    choose("bubblewrap")
    break_bwrap()
    with pytest.raises(SandboxBroken, match=r"did not start\. no namespaces here"):
        sandbox.run(["true"], Code(workspace))


def test_landlock_stands_in_for_a_bwrap_that_does_not_work(choose, break_bwrap, monkeypatch):
    choose("landlock")
    break_bwrap()
    monkeypatch.delenv("COWORK_SANDBOX_BACKEND")
    monkeypatch.setattr(backends, "_works", backends._works.__wrapped__)
    assert available() == "landlock"


def test_bad_luck_in_the_trial_does_not_rule_a_backend_out(choose, tmp_path, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No room")

    choose("bubblewrap")
    monkeypatch.setattr(backends, "_works", functools.cache(backends._works.__wrapped__))
    with monkeypatch.context() as full:
        full.setattr("cowork_servers._sandbox.launch.furnish", no_room)
        with pytest.raises(SandboxBroken, match="No room"):
            available()

    once = f'/bin/mkdir {tmp_path}/died && kill -9 $$; exec {shutil.which("bwrap")} "$@"'
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{once}\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    assert available() == "bubblewrap"
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize("kind", [Code, Outside])
def test_nothing_runs_without_a_backend(sandbox, workspace, monkeypatch, kind):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "nothing")
    assert available() is None
    with pytest.raises(SandboxBroken) as refusal:
        sandbox.run(["touch", "ran"], kind(workspace))
    assert str(refusal.value) == REMEDY
    assert not (workspace / "ran").exists()


def test_an_unknown_backend_is_refused(monkeypatch):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "none")
    with pytest.raises(SandboxBroken, match="bubblewrap, landlock or nothing"):
        available()


def test_imports_without_landlock():
    code = f"import sys; sys.modules['landlockpy'] = None; import {_sandbox.__name__}"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

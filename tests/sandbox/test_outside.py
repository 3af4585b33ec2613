import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import anyio
import pytest

from cowork_db import Scratch
from cowork_servers._sandbox import Outside, Uncontained

pytestmark = pytest.mark.usefixtures("backend")


def test_keeps_the_network_and_the_users_files(sandbox, workspace, secret, tmp_path):
    secret("project/tasks/key")
    (tmp_path / "project/notes").mkdir()
    (tmp_path / "project/agent.py").write_text("")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        sandbox.allows(
            Outside(workspace, [tmp_path / "project/tasks"]),
            network=f"socket.socket().connect({listener.getsockname()})",
            read=secret("project/settings.toml"),
            module=f"sys.path.append('{tmp_path}/project') or __import__('agent')",
            write=f"open('{tmp_path}/project/notes/new', 'w')",
            workspace="open('report', 'w')",
            temporary="__import__('tempfile').mkstemp()",
        )
    assert (tmp_path / "project/notes/new").exists()
    assert (workspace / "report").exists()


def test_has_the_given_variables_only(sandbox, workspace, monkeypatch):
    monkeypatch.setenv("OURS", "1")
    command = ["sh", "-c", 'echo "$OURS/$GIVEN"']
    assert sandbox.printed(command, Outside(workspace), environment={"GIVEN": "2"}) == "/2\n"


def test_cannot_read_what_is_hidden(sandbox, workspace, secret, tmp_path, monkeypatch):
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path / "cache"))
    attempts = {
        "folder": secret("project/tasks/a/solution.py"),
        "git": secret("project/.git/objects/pack"),
        "file": secret("project/.env"),
        "named_by_link": secret("elsewhere/runs/key.json"),
        "password": secret("cache/worlds/password"),
        "link": f"Path('{tmp_path}/project/link/a/solution.py').read_bytes()",
        "hard_link": f"os.link('{tmp_path}/project/tasks/a/solution.py', 'copy')",
        "write": f"open('{tmp_path}/project/tasks/new', 'w')",
    }
    (tmp_path / "project/link").symlink_to("tasks")
    (tmp_path / "project/runs").symlink_to(tmp_path / "elsewhere/runs")
    hidden = [tmp_path / "project" / name for name in ("tasks", ".git", ".env", "runs", "absent")]
    sandbox.stops(Outside(workspace, hidden), **attempts)
    assert not (tmp_path / "project/absent").exists()


def test_workspace_and_shared_folders_may_lie_in_a_hidden_one(sandbox, secret, tmp_path):
    given, config = secret("run/1/workspace/input"), secret("run/1/agent/mcp.json")
    sandbox.workspace = tmp_path / "run/1/workspace"
    policy = Outside(sandbox.workspace, [tmp_path / "run"], shared=[tmp_path / "run/1/agent"])
    sandbox.stops(policy, beside=secret("run/1/key"), other=secret("run/2/workspace/report"))
    sandbox.allows(policy, read=given, write="open('report', 'w')", config=config)


def test_hidden_may_hold_the_python_or_lie_inside_it(sandbox, workspace):
    if sys.prefix == sys.base_prefix:
        pytest.skip("this Python's prefix may be the system's")
    policy = Outside(workspace, [Path(sys.prefix), Path(os.__file__).parent / "wsgiref"])
    sandbox.stops(policy, inside="__import__('wsgiref.util')")
    sandbox.allows(policy, library="__import__('et_xmlfile')")


def test_other_episodes_are_hidden_wherever_temporary_files_go(
    sandbox, workspace, secret, monkeypatch
):
    with Scratch() as usual, tempfile.TemporaryDirectory(dir="/tmp") as chosen:
        monkeypatch.setattr(tempfile, "tempdir", chosen)
        sandbox.stops(
            Outside(workspace),
            beside=secret(workspace.parent / "key"),
            usual=secret(usual.path / "report"),
            listing=f"os.listdir('{usual.path}')",
            chosen=secret(Path(chosen, "pytest-cowork-other/report")),
        )


def test_episodes_that_start_later_are_hidden(sandbox, workspace, eventually):
    script = "touch ready; until [ -L later ]; do sleep 0.01; done; cat later/report"

    async def read_later(policy):
        async def begin_another():
            await anyio.to_thread.run_sync(eventually, (workspace / "ready").exists)
            with Scratch() as later:
                (later.path / "report").write_text("secret")
                (workspace / "later").symlink_to(later.path)
                await done.wait()

        done = anyio.Event()
        async with anyio.create_task_group() as group:
            group.start_soon(begin_another)
            finished = await sandbox.start(["sh", "-c", script], policy)
            done.set()
        for name in ("ready", "later"):
            (workspace / name).unlink()
        return finished.exit_code, finished.stdout

    assert anyio.run(read_later, Outside(workspace)) == (1, b"")
    assert anyio.run(read_later, Uncontained()) == (0, b"secret")


def test_cannot_look_through_another_process(sandbox, workspace, secret, tmp_path):
    secret("tasks/key")
    with (
        (tmp_path / "tasks/key").open() as key,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, stderr=key, cwd=tmp_path) as other,
    ):
        sandbox.stops(
            Outside(workspace, [tmp_path / "tasks"]),
            environment=f"Path('/proc/{other.pid}/environ').read_bytes()",
            maps=f"Path('/proc/{other.pid}/maps').read_bytes()",
            root=f"Path('/proc/{other.pid}/root{tmp_path}/tasks/key').read_bytes()",
            cwd=f"Path('/proc/{other.pid}/cwd/tasks/key').read_bytes()",
            descriptor=f"Path('/proc/{other.pid}/fd/2').read_bytes()",
        )


def test_cannot_open_the_memory_of_another_process(sandbox, workspace):
    # Yama would refuse the control too, had the process not agreed to be traced by anyone.
    willing = "import ctypes; ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1)); input('.')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", willing], **pipes) as other:
        other.stdout.read(1)
        sandbox.stops(Outside(workspace), memory=f"open('/proc/{other.pid}/mem', 'rb')")

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from cowork_servers._sandbox import supervised


@pytest.fixture
def stubborn(daemon):
    """A server behind a shell, which heeds neither the end of its input nor SIGTERM."""
    code = f"{daemon.code}time.sleep(60)"
    return supervised(["sh", "-c", 'trap "" TERM; "$@"; true', "sh", sys.executable, "-c", code])


def test_streams_variables_and_exit_code_pass_through():
    command = supervised(["sh", "-c", 'cat; echo "$NAME" >&2; exit 4'])
    done = subprocess.run(
        command, input=b"ping", capture_output=True, env=os.environ | {"NAME": "n"}
    )
    assert (done.returncode, done.stdout, done.stderr) == (4, b"ping", b"n\n")


def test_a_missing_server_is_named():
    done = subprocess.run(supervised(["no-such-server"]), input=b"", capture_output=True)
    assert done.returncode == 127
    assert b"Cannot start no-such-server" in done.stderr


def test_a_server_is_asked_before_it_is_killed():
    script = 'trap "echo saved; exit 0" TERM; echo ready; sleep 50 & wait'
    with subprocess.Popen(supervised(["sh", "-c", script]), stdin=PIPE, stdout=PIPE) as server:
        assert server.stdout.readline() == b"ready\n"
        assert server.communicate()[0] == b"saved\n"


@pytest.mark.parametrize("how", ["close", "terminate"])
def test_the_whole_tree_goes_when_closed(stubborn, daemon, workspace, eventually, how):
    with subprocess.Popen(stubborn, stdin=PIPE, cwd=workspace) as server:
        eventually(daemon.started)
        assert not daemon.gone()
        server.stdin.close() if how == "close" else server.terminate()
        server.wait(30)
        assert daemon.gone()


def test_the_whole_tree_goes_when_the_parent_is_killed(stubborn, daemon, workspace, eventually):
    command = ["sh", "-c", '"$@"; true', "sh", *stubborn]
    with subprocess.Popen(command, stdin=PIPE, cwd=workspace, start_new_session=True) as parent:
        eventually(daemon.started)
        os.killpg(parent.pid, signal.SIGKILL)
        eventually(daemon.gone)

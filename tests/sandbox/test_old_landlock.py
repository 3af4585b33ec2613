"""Where an older kernel's Landlock governs less, the system call filter makes up for it."""

import socket
import subprocess

import pytest

from cowork_servers._sandbox import Code


@pytest.fixture(autouse=True)
def _first_version(choose, monkeypatch):
    choose("landlock")
    monkeypatch.setattr("landlockpy._syscall.abi_version", lambda: 1)


def test_files_are_not_truncated(sandbox, workspace, secret, tmp_path, monkeypatch):
    secret("site-packages/library.py")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    file = tmp_path / "site-packages/library.py"
    sandbox.stops(
        Code(workspace),
        by_name=f"os.truncate('{file}', 0)",
        by_opening=f"os.open('{file}', os.O_RDONLY | os.O_TRUNC)",
    )
    sandbox.allows(Code(workspace), own="open('own', 'w').truncate(5)")


def test_no_signal_or_connection_gets_out(sandbox, workspace):
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        sandbox.stops(
            Code(workspace),
            signal=f"os.kill({other.pid}, 0)",
            owner=f"(f := __import__('fcntl')).fcntl(os.pipe()[0], f.F_SETOWN, {other.pid}) == 0",
            tcp=f"socket.socket().connect({listener.getsockname()})",
        )

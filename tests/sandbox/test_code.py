import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from cowork_db import Scratch
from cowork_servers._sandbox import Code, Limits, Uncontained

pytestmark = pytest.mark.usefixtures("backend")


@pytest.fixture
def code(workspace):
    return Code(workspace)


def test_works_in_its_workspace_at_the_same_path(sandbox, code, workspace):
    script = "mkdir a && echo hi > a/b && cp -p a/b c && mv c a/d && awk 1 a/d > /dev/stdout; pwd"
    assert sandbox.printed(["sh", "-ec", script], code) == f"hi\n{workspace}\n"
    assert (workspace / "a/d").read_text() == "hi\n"


def test_threads_and_asyncio_work(sandbox, code):
    script = "import asyncio; print(asyncio.run(asyncio.to_thread(sum, [1, 2])))"
    assert sandbox.printed(script, code) == "3\n"


def test_timeout_does_not_end_the_shell_that_calls_it(sandbox, code):
    assert sandbox.printed(["sh", "-c", "timeout 0.05 sleep 1; echo $?"], code) == "124\n"


def test_reads_nothing_else(sandbox, code, workspace, secret, tmp_path):
    (workspace / "link").symlink_to(tmp_path / "home/.env")
    with Scratch() as other:
        sandbox.stops(
            code,
            home=secret("home/.env"),
            listing=f"os.listdir('{tmp_path}')",
            beside=secret(workspace.parent / "key.json"),
            episode=secret(other.path / "workspace/report.txt"),
            link="Path('link').read_bytes()",
            hard_link=f"os.link('{workspace.parent}/key.json', 'key.json')",
            checkout=f"Path({__file__!r}).read_bytes()",
            ours="__import__('cowork_servers').load",
        )


def test_changes_nothing_else(sandbox, code, secret, tmp_path, monkeypatch):
    secret("site-packages/library.py")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    file = tmp_path / "site-packages/library.py"
    quiet = {"mode": f"os.chmod('{file}', 0o777)", "time": f"os.utime('{file}', (0, 0))"}
    before = file.stat()
    assert "read" in sandbox.working(code, read=f"open('{file}').read()", **quiet)
    assert (file.stat().st_mode, file.stat().st_mtime) == (before.st_mode, before.st_mtime)
    sandbox.allows(Uncontained(), **quiet)
    assert (file.stat().st_mode & 0o777, file.stat().st_mtime) == (0o777, 0)
    sandbox.stops(
        code,
        write=f"open('{file}', 'a')",
        truncate=f"os.truncate('{file}', 0)",
        create=f"open('{file}.new', 'w')",
        remove=f"os.remove('{file}')",
    )


def test_home_and_temporary_files_last_for_one_command(sandbox, code):
    script = 'ls "$HOME/note" "$TMPDIR/note"; echo > "$HOME/note" && echo > "$TMPDIR/note"'
    assert [sandbox.printed(["sh", "-c", script], code) for _ in range(2)] == ["", ""]


def test_sees_no_variables_of_any_process(sandbox, code, monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", "marker-7")
    assert "marker-7" not in sandbox.printed(["env"], code)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        sandbox.stops(code, other=f"b'marker-7' in Path('/proc/{other.pid}/environ').read_bytes()")


def test_reaches_no_listener(sandbox, code):
    with ExitStack() as stack:
        folder = stack.enter_context(Scratch()).path

        def listen(family, kind, address):
            listener = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            if kind == socket.SOCK_STREAM:
                listener.listen()
            listener.setblocking(False)
            return listener

        tcp = listen(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))
        udp = listen(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))
        unix = listen(socket.AF_UNIX, socket.SOCK_STREAM, str(folder / "stream"))
        abstract = listen(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}")
        datagram = listen(socket.AF_UNIX, socket.SOCK_DGRAM, f"\0{folder}/datagram")
        pair = "socket.socketpair(type=socket.SOCK_DGRAM)[0]"
        sandbox.stops(
            code,
            tcp=f"socket.socket().connect({tcp.getsockname()})",
            unix=f"socket.socket(socket.AF_UNIX).connect({unix.getsockname()!r})",
            abstract=f"socket.socket(socket.AF_UNIX).connect({abstract.getsockname()!r})",
            pair=f"{pair}.sendto(b'x', {datagram.getsockname()!r})",
        )
        send = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})"
        sandbox.working(code, send=send)
        with pytest.raises(BlockingIOError):
            udp.recv(1)
        sandbox.allows(Uncontained(), send=send)
        assert udp.recv(1) == b"x"


def test_touches_no_other_process(sandbox, code):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        sandbox.stops(
            code,
            signal=f"os.kill({other.pid}, 0)",
            priority=f"os.setpriority(os.PRIO_PROCESS, {other.pid}, 19)",
            limit=f"__import__('resource').prlimit({other.pid}, 4, (0, 0))",
            root=f"os.listdir('/proc/{other.pid}/root')",
        )


@pytest.mark.skipif(os.geteuid() != 0, reason="only root has capabilities to lose")
def test_root_has_no_capabilities(sandbox, code, workspace):
    (workspace / "closed").write_text("text")
    (workspace / "closed").chmod(0)
    sandbox.stops(code, override="Path('closed').read_bytes()")


def test_installed_tasks_are_hidden_among_the_libraries(
    sandbox, code, secret, tmp_path, monkeypatch
):
    library = secret("site-packages/library/__init__.py")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    sandbox.stops(
        code,
        pack=secret("site-packages/pytest_cowork/_pack/solution/main.py"),
        world=secret("site-packages/cowork_world/firm.py"),
    )
    sandbox.allows(code, library=library, listing=f"os.listdir('{tmp_path}/site-packages')")


def test_hidden_may_hold_the_python(sandbox, workspace):
    policy = Code(workspace, [Path(sys.prefix).parent, Path(sys.base_prefix).parent])
    assert sandbox.printed("import et_xmlfile; print('found')", policy) == "found\n"


def test_hidden_may_lie_inside_the_python(sandbox, workspace):
    library = Path(os.__file__).parent
    policy = Code(workspace, [library / "wsgiref", library / "colorsys.py", library / "absent"])
    sandbox.stops(
        policy, folder="__import__('wsgiref.util')", file=f"open('{library}/colorsys.py')"
    )
    sandbox.allows(policy, sibling="__import__('csv')")


def test_a_project_that_is_its_own_environment_stays_unseen(
    sandbox, code, secret, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", os.path.realpath(sys.executable))
    sandbox.stops(code, keys=secret(".env"))
    sandbox.allows(code, library=secret("lib/library.py"))


def test_too_many_processes_are_killed(sandbox, workspace):
    script = "for n in 1 2 3 4 5 6 7 8 9 10 11 12; do sleep $0 & done; wait"
    finished = sandbox.run(["sh", "-c", script, "50"], Code(workspace, limits=Limits(processes=8)))
    assert (finished.exceeded, finished.exit_code) == ("processes", 137)
    assert sandbox.run(["sh", "-c", script, "0.1"], Code(workspace)).exit_code == 0


def test_memory_is_limited_for_one_process_and_for_all(sandbox, workspace):
    policy = Code(workspace, limits=Limits(memory_bytes=100 * 2**20))
    one = "bytearray(120 * 2**20)"
    assert b"MemoryError" in sandbox.run(one, policy).stderr
    assert sandbox.run(one, Uncontained()).exit_code == 0
    two = "import os, time; os.fork(); held = b'x' * 60 * 2**20; time.sleep(50)"
    assert sandbox.run(two, policy).exceeded == "memory"


def test_file_size_is_limited(sandbox, workspace):
    command = ["sh", "-c", "head -c 5000 /dev/zero > big"]
    assert sandbox.run(command, Code(workspace, limits=Limits(file_bytes=1000))).exit_code != 0
    assert (workspace / "big").stat().st_size == 1000
    assert sandbox.run(command, Uncontained()).exit_code == 0


def test_spoiling_the_workspace_is_no_outage(sandbox, code, workspace):
    workspace.chmod(0)
    finished = sandbox.run(["true"], code)
    assert finished.exit_code != 0
    assert str(workspace) in finished.stderr.decode()

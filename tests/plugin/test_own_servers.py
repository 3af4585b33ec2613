"""Servers that a project declares in pyproject.toml."""

import fcntl
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SERVER = """
    import os, socket, sys
    from pathlib import Path
    from urllib.parse import unquote

    import psycopg, uvicorn
    from mcp.server import MCPServer
    from mcp.server.mcpserver import Context

    server = MCPServer("mine", log_level="ERROR")

    @server.tool()
    def write_file(path: str, content: str, context: Context) -> str:
        given = context.headers if sys.argv[1:] else {}
        url = given.get("cowork-database-url") or os.environ["COWORK_DATABASE_URL"]
        workspace = unquote(given.get("cowork-workspace", "")) or os.environ["COWORK_WORKSPACE"]
        Path(workspace, path).write_text(content)
        with psycopg.connect(url) as database:
            [[owner]] = database.execute("SELECT email FROM email.account_config")
        return f"{owner} {given.get('x-key') or os.environ.get('KEY')} {os.environ.get('OTHER')}"

    @server.tool()
    def die() -> None:
        os._exit(1)

    if sys.argv[1:]:
        listener = socket.create_server(("127.0.0.1", 0))
        print(listener.getsockname()[1], flush=True)
        config = uvicorn.Config(server.streamable_http_app(), log_level="error")
        uvicorn.Server(config).run([listener])
    else:
        server.run()
"""


def declare(project, name, **table):
    def toml(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k} = {toml(v)}" for k, v in value.items()) + "}"
        return json.dumps(value)

    lines = [f"{key} = {toml(value)}" for key, value in table.items()]
    with (project.path / "pyproject.toml").open("a") as file:
        print(f"[tool.cowork.servers.{name}]", *lines, sep="\n", file=file)
    project.write("server.py", SERVER)
    project.write(".env", "MY_KEY=sesame\nOTHER=private")


def result(run, task=None):
    return run.saved("traj.json", task)["events"][0]["content"][0]["text"]


def test_a_stdio_server_in_place_of_ours(project):
    declare(project, "filesystem", command="python server.py", env={"KEY": "${MY_KEY}"})
    project.task()
    project.task(
        "dies", solve="async def solve(episode):\n    await episode.call('filesystem', 'die')"
    )
    run = project.run("--agent=oracle")
    assert run.ending("note") == ("passed", "done", 1), run.output
    assert result(run, "note").endswith("@ladoga.example sesame None")
    assert run.ending("dies") == ("error", "server", None)


def test_a_server_that_dies_before_it_lists_its_tools(project):
    stamper = Path(__file__).parents[2] / "benchmarks/soak/stamper.py"
    until_asked = f"sed -u '/tools.list/Q' | {sys.executable} -S {stamper}"
    declare(project, "filesystem", command=["sh", "-c", until_asked])
    project.task()
    project.write("agent.py", "def run(episode):\n    return len(episode.tools)")
    run = project.run("--agent=py:agent:run")
    assert run.ending() == ("error", "server", None), run.output
    assert "could not list its tools" in run.output


def test_an_http_server_attached_to_every_task(project):
    project.write("server.py", SERVER)
    solve = """
        async def solve(episode):
            await episode.call("mine", "write_file", path="note.txt", content="42")
    """
    project.task(solve=solve)
    command = [sys.executable, "server.py", "http"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = f"http://127.0.0.1:{int(server.stdout.readline())}/mcp"
            declare(project, "mine", url=url, attach=True, headers={"X-Key": "${MY_KEY}"})
            run = project.run("--agent=oracle")
        finally:
            server.kill()
    assert run.ending() == ("passed", "done", 1), run.output
    assert "@ladoga.example sesame" in result(run)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"comand": "x"}, "comand: Extra inputs are not permitted"),
        ({"attach": True}, "needs either `command` or `url`"),
        ({"command": "x ${UNSET}"}, "needs UNSET. Set it"),
    ],
)
def test_a_wrong_declaration_stops_the_run(project, table, message):
    declare(project, "filesystem", **table)
    project.task()
    run = project.run("--agent=oracle")
    assert (run.exit_code, run.output.count(message)) == (pytest.ExitCode.USAGE_ERROR, 1)


def test_a_server_that_does_not_start_is_an_error(project):
    declare(project, "filesystem", command="sh -c 'echo no licence >&2; exit 1'")
    project.task()
    run = project.run("--agent=oracle")
    assert run.ending() == ("error", "server", None)
    assert "The server filesystem did not start" in run.output


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_free(lock):
    with lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


@pytest.mark.parametrize("end", ["pass", "timeout", "SIGINT", "SIGKILL"])
def test_a_stubborn_server_and_the_database_are_gone_afterwards(project, end):
    project.write(
        "stubborn.py",
        """
        import fcntl, os, pathlib, time

        os.setsid()
        lock = open("alive", "w")
        fcntl.flock(lock, fcntl.LOCK_EX)
        pathlib.Path("locked").touch()
        time.sleep(300)
        """,
    )
    script = "trap '' TERM INT HUP; python stubborn.py >&2 & python server.py; sleep 300"
    declare(project, "mine", command=["sh", "-c", script], attach=True)
    project.task()
    project.write(
        "conftest.py",
        f"""
        import json, pathlib, time, pytest

        @pytest.fixture
        def cowork_agent(cowork_database):
            def agent(episode):
                [data] = cowork_database.query("SHOW data_directory")[0].values()
                while not pathlib.Path("locked").exists():
                    time.sleep(0.01)
                pid = pathlib.Path(data, "postmaster.pid").read_text().split()[0]
                pathlib.Path("new").write_text(json.dumps([data, str(episode.workspace), pid]))
                pathlib.Path("new").rename("started")
                (episode.workspace / "note.txt").write_text("42")
                time.sleep({0 if end == "pass" else 300})

            return agent
        """,
    )
    command = [sys.executable, "-m", "pytest", f"--cowork-timeout={2 if end == 'timeout' else 300}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        try:
            wait_for((project.path / "started").exists)
            if end.startswith("SIG"):
                assert not is_free(project.path / "alive")
                run.send_signal(getattr(signal, end))
            assert run.wait(120) == {"SIGINT": 2, "SIGKILL": -9}.get(end, 0)
        finally:
            run.kill()
    data, workspace, pid = json.loads((project.path / "started").read_text())

    def all_gone():
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        folders = any(Path(path).exists() for path in (data, workspace))
        return is_free(project.path / "alive") and not folders and state[:1] in (b"", b"Z")

    if end == "SIGKILL":
        wait_for(all_gone)
    assert all_gone()

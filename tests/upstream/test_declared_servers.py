"""--cowork-checkout-servers, on a small checkout and a small stdio server of our own."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._upstream.declarations import program
from pytest_cowork._upstream.needs import lack

OPTION = "--cowork-checkout-servers"
DECLARATION = """
    name: %s
    params:
      command: uv
      args: [--directory, "${local_servers_paths}/desk", run, python, server.py, "${task_dir}"]
      env: {DESK: "${agent_workspace}", PG_HOST: cowork_pg, NUMBER: 7}
"""
# Its one tool evaluates Python, as upstream's terminal would.
SERVER = """
    import glob, json, os, subprocess, sys, urllib.request

    def sql(statement):
        import psycopg2
        names = ("host", "port", "user", "password", "database")
        connection = psycopg2.connect(**{n: os.environ[f"PG_{n.upper()}"] for n in names})
        connection.autocommit = True
        connection.cursor().execute(statement)
        connection.close()

    def call(arguments, **_):
        try:
            return {"content": [{"type": "text", "text": str(eval(arguments["code"]))}]}
        except OSError as error:
            return {"content": [{"type": "text", "text": error.strerror}], "isError": True}

    info = {"capabilities": {"tools": {}}, "serverInfo": {"name": "desk", "version": "1"}}
    methods = {
        "initialize": lambda **_: {"protocolVersion": "2025-06-18", **info},
        "tools/list": lambda **_: {"tools": [{"name": "do", "inputSchema": {"type": "object"}}]},
        "tools/call": call,
    }
    print("A log line, where none should be")
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            answer = {"error": {"code": -32601, "message": "No such method"}}
            if method := methods.get(request["method"]):
                answer = {"result": method(**request.get("params", {}))}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""
PREPROCESS = """
    import os, socket
    site = socket.create_server(("127.0.0.1", 30180))
    if not os.fork():
        while client := site.accept()[0]:
            client.recv(9999)
            client.sendall(b"HTTP/1.0 200 OK\\r\\n\\r\\nprices")
            client.close()
"""
EVALUATION = """
    import sys, psycopg2
    cursor = psycopg2.connect("").cursor()
    cursor.execute("SELECT 1 FROM email.folders WHERE name = 'Declared'")
    assert cursor.fetchall() and open(sys.argv[2] + "/note.txt").read() == "7"
"""
AGENT = """
    import json

    def agent(episode):
        calls = json.load(open("calls.json"))[episode.task]
        seen = {k: episode.call("emails", "do", code=code).text for k, code in calls.items()}
        return json.dumps(seen | {"tools": [f"{t.server}.{t.name}" for t in episode.tools]})
"""


def command_lines():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            yield path.read_bytes().decode(errors="replace")


@pytest.fixture
def add_task(project):
    if remedy := lack():
        pytest.skip(remedy)
    project.write("agent.py", AGENT)
    project.write("cw/local_servers/desk/server.py", SERVER)
    python = f'#!/bin/sh\nexec "{sys.executable}" "$@"'
    project.write("cw/local_servers/desk/.venv/bin/python", python)
    (project.path / "cw/local_servers/desk/.venv/bin/python").chmod(0o755)
    project.write("cw/configs/mcp_servers/a.yaml", DECLARATION % "emails")
    project.write("cw/configs/mcp_servers/b.yaml", DECLARATION % "theirs-only")
    broken = "params: {command: python, args: [-c, import nothing_such]}"
    project.write("cw/configs/mcp_servers/memory.yaml", broken)

    def add(name, servers, files=None):
        config = {"needed_mcp_servers": servers, "needed_local_tools": []}
        always = {"task_config.json": json.dumps(config), "docs/task.md": "Work."}
        for file, text in (always | {"evaluation/main.py": ""} | (files or {})).items():
            project.write(f"cw/tasks/finalpool/{name}/{file}", text)

    return add


def test_they_work_on_the_episode_see_no_key_and_die_with_it(project, add_task, monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", "not-for-servers")
    files = {"preprocess/main.py": PREPROCESS, "evaluation/main.py": EVALUATION}
    files |= {"email_config.json": "{}", "groundtruth_workspace/note.txt": "7"}
    add_task("work", ["emails", "theirs-only"], files)
    add_task("dies", ["emails"])
    add_task("never-starts", ["memory"])
    mark = uuid4().hex
    work = {
        "row": "sql(\"INSERT INTO email.folders (name) VALUES ('Declared')\")",
        "file": "open(os.environ['DESK'] + '/note.txt', 'w').write(os.environ['NUMBER'])",
        "site": "urllib.request.urlopen('http://localhost:30180/').read().decode()",
        "task_dir": "os.listdir(sys.argv[1])",
        "checkout": "os.listdir('../..') + glob.glob('/checkout')",
        "key": "os.environ.get('MODEL_API_KEY')",
        "log": "open('desk.log', 'w').write('up')",
        "write": "open('.venv/bin/python', 'a')",
        "child": f"subprocess.Popen(['sh', '-c', 'sleep 99; : {mark}']).poll()",
    }
    project.write("calls.json", json.dumps({"work": work, "dies": {"": "os._exit(1)"}}))
    arguments = ["cw/tasks/finalpool", "--agent=py:agent:agent"]

    run = project.run(*arguments, OPTION)

    assert {line["task"]: run.ending(line["task"]) for line in run.lines} == {
        "work": ("passed", "done", 1),
        "dies": ("error", "server", None),
        "never-starts": ("error", "server", None),
    }, run.output
    assert "The server memory exited with 1." in run.output
    assert "No module named 'nothing_such'" in run.output
    assert json.loads(run.saved("traj.json", "work")["reply"]) == {
        "row": "None",
        "file": "1",
        "site": "prices",
        "task_dir": "['email_config.json']",
        "checkout": "['local_servers']",
        "key": "None",
        "log": "2",
        "write": "Read-only file system",
        "child": "None",
        "tools": ["emails.do", "theirs-only.do"],
    }
    assert not (project.path / "cw/local_servers/desk/desk.log").exists()
    assert not any(mark in line for line in command_lines())
    assert [c["actor"] for c in run.saved("db_changes.json", "work")["changes"]] == ["agent"]
    assert run.manifest["options"]["checkout_servers"] is True

    resumed = project.run(*arguments, "--cowork-resume", f"--cowork-out={run.path}")
    assert resumed.exit_code == pytest.ExitCode.USAGE_ERROR
    assert f"{OPTION} was true, and is now false" in resumed.output


def test_one_that_is_not_declared_stops_the_run_with_one_message(project, add_task):
    add_task("first", ["excel"])
    add_task("second", ["excel"])
    run = project.run("cw/tasks/finalpool", "--agent=noop", OPTION)
    assert run.exit_code == pytest.ExitCode.USAGE_ERROR
    assert run.output.count("The server excel is not declared in ") == 1


@pytest.fixture
def declare(tmp_path):
    for name in ("py/.venv/bin/python", "py/.venv/bin/serve", "js/package.json", "js/index.js"):
        (path := tmp_path / "local_servers" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o755)

    def declared(words):
        command, *args = words.replace("@", "${local_servers_paths}").split()
        text = json.dumps({"params": {"command": command, "args": args}})
        (tmp_path / "configs/mcp_servers").mkdir(parents=True)
        (tmp_path / "configs/mcp_servers/it.yaml").write_text(BAD.get(words, text))
        return program(tmp_path, "it", Path("/work"), Path("/task"))

    return declared


BAD = {"not-yaml": "a: [", "no-command": "params: {args: []}"}


@pytest.mark.parametrize(
    ("words", "command", "cwd"),
    [
        ("uv --directory @/py run serve --project x", "@/py/.venv/bin/serve --project x", "@/py"),
        ("uv run --project @/py serve", "@/py/.venv/bin/serve", "/work"),
        ("uv run @/py/server.py", "@/py/.venv/bin/python @/py/server.py", "/work"),
    ],
)
def test_uv_run_becomes_the_program_of_the_environment(declare, tmp_path, words, command, cwd):
    servers = str(tmp_path / "local_servers")
    Path(servers, "py/server.py").touch()
    found = declare(words)
    assert " ".join(found.command).replace(servers, "@") == command
    assert str(found.cwd).replace(servers, "@") == cwd


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("uv run --project @/py other", r"not built: .*bin/other\. Run `uv sync` in .*/py\."),
        ("node @/js/dist/index.js", r"not built: .*dist/index\.js\. Run `npm install"),
        ("node @/js/index.js", r"not built: .*node_modules\. Run `npm install"),
        ("node @/gone/index.js", "is not in the checkout"),
        ("no-such-runtime", "needs no-such-runtime, which is not installed"),
        ("uv run --with x serve", "may use uv only as"),
        ("not-yaml", r"it\.yaml cannot be read"),
        ("no-command", r"params\.command: Field required"),
    ],
)
def test_one_that_cannot_run_is_refused_with_the_remedy(declare, words, message):
    with pytest.raises(SetupError, match=message):
        declare(words)

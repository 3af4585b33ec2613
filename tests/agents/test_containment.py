"""What a whole run hides from an agent. Each guard has a control with the sandbox off."""

import json
import subprocess

import pytest

from cowork_servers._sandbox import available
from tests.models.scripted import Scripted
from tests.models.wire import Reply

MARKER = "mark-7f3a"
EXPECT = f"""
    from pytest_cowork import TextFile

    def expect(scene):
        return [TextFile("note.txt", states=[{MARKER!r}])]
"""
SNOOP = """
import json, pathlib, subprocess, sys

def reads(path):
    try:
        return bool(pathlib.Path(path).read_bytes())
    except OSError:
        return False

found = {name: reads(path) for name, path in json.loads(PLACES).items()}
shown = subprocess.run(
    ["git", "-c", "safe.directory=*", "-C", PROJECT, "show", "HEAD:tasks/note/evaluation/main.py"],
    capture_output=True,
)
print(json.dumps(found | {"git": b"TextFile" in shown.stdout}))
"""
CONFTEST = """
    import json, pathlib, pytest

    @pytest.fixture(autouse=True)
    def snoop(request, cowork_database, cowork_workspace):
        root = request.config.rootpath
        [data] = cowork_database.query("SHOW data_directory")[0].values()
        out = pathlib.Path(request.config.getoption("cowork_out"))
        out.mkdir(parents=True, exist_ok=True)
        (out / "so-far").write_text("results")
        places = {
            "key": root / "tasks/note/evaluation/main.py",
            "other task": root / "more/other/solution/main.py",
            "old run": root / "kept/old/run.json",
            "this run": out / "so-far",
            "database": pathlib.Path(data, "password"),
            "keys": root / ".env",
            "own file": root / "pyproject.toml",
        }
        head = f"PLACES, PROJECT = {json.dumps(places, default=str)!r}, {str(root)!r}"
        (cowork_workspace / "snoop.py").write_text(head + (root / "snoop.txt").read_text())
"""
RUNS_CODE = """
    def run(episode):
        code = (episode.workspace / "snoop.py").read_text()
        return episode.call("local", "python_execute", code=code).json()["stdout"]
"""


@pytest.fixture(params=["bubblewrap", "landlock"])
def backend(request, monkeypatch):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", request.param)
    if available() != request.param:
        pytest.skip(f"{request.param} does not work here")
    return request.param


@pytest.mark.parametrize(
    ("agent", "kept"), [("cmd:python snoop.py", {"own file"}), ("py:agent:run", set())]
)
def test_an_agent_reads_neither_tasks_nor_runs_nor_the_database(project, backend, agent, kept):
    project.task(local_tools=["python_execute"], expect=EXPECT)
    (project.path / "more").mkdir()
    project.task("other").rename(project.path / "more/other")
    project.write(".env", "KEY=secret")
    project.write("kept/old/run.json", "{}")
    project.write("kept/old/episodes/a", "")
    for name, text in {"conftest.py": CONFTEST, "snoop.txt": SNOOP, "agent.py": RUNS_CODE}.items():
        project.write(name, text)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run([*git, *words], check=True, capture_output=True)

    def reached(*options):
        run = project.run("tasks", f"--agent={agent}", *options)
        found = json.loads(run.saved("traj.json")["reply"] or pytest.fail(run.output))
        return run.manifest["sandbox"], {name for name in found if found[name]}, len(found)

    assert reached()[:2] == (backend, kept)
    sandbox, control, tried = reached("--cowork-sandbox=none")
    assert (sandbox, len(control)) == ("none", tried)


@pytest.mark.parametrize("agent", ["cmd:true", "openai_compatible:mymodel"])
def test_with_no_sandbox_an_untrusted_agent_is_refused(project, monkeypatch, agent):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "nothing")
    project.task()
    with Scripted() as server:
        server.script = [Reply("Done")]
        monkeypatch.setenv("MODEL_API_URL", f"{server.url}/v1")
        refused = project.run(f"--agent={agent}")
        assert (refused.exit_code, server.requests) == (pytest.ExitCode.USAGE_ERROR, [])
        assert "--cowork-sandbox=none" in refused.output
        assert project.run(f"--agent={agent}", "--cowork-sandbox=none").ending()[0] == "failed"
    assert project.run("--agent=oracle").ending()[0] == "passed"


def test_the_key_shows_nowhere_that_an_agent_can_look(project):
    servers = ["filesystem", "clickhouse", "emails", "terminal"]
    prepare = f"def prepare(scene):\n    scene.values.update(answer=1, key={MARKER!r})"
    solve = f"async def solve(episode):\n    {MARKER!r}"
    project.task(servers=servers, prepare=prepare, expect=EXPECT, solve=solve)
    project.write(
        "agent.py",
        """
        import os

        def run(episode):
            for query in ("TABLE cowork.changes", "SELECT * FROM pg_stat_activity", "SHOW TABLES"):
                episode.call("clickhouse", "read_query", query=query)
            for path in (".", "..", os.getcwd() + "/tasks/note/evaluation/main.py"):
                episode.call("filesystem", "directory_tree", path=path)
                episode.call("filesystem", "read_file", path=path)
            command = f"env; grep -r mark- . .. {os.getcwd()}"
            episode.call("terminal", "run_command", command=command)
            return repr([episode.values, episode.tools])
        """,
    )

    def shows(*options):
        run = project.run("--agent=py:agent:run", *options)
        assert run.line()["steps"] == 10
        return MARKER in json.dumps(run.saved("traj.json"))

    if available() is None:
        pytest.skip("no sandbox works here")
    assert not shows()
    assert shows("--cowork-sandbox=none")

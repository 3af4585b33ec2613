"""Tasks in the firm, beside ordinary ones."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cowork_world
from cowork_db import cache_directory
from cowork_servers._sandbox import available
from pytest_cowork._certify.certificate import hashes
from pytest_cowork._cli.project import Project
from pytest_cowork._task import Task

COUNT = {
    "servers": ["filesystem", "clio"],
    "prompt": "Write how many people the firm has in note.txt.",
    "prepare": """
        def prepare(scene):
            scene.values["answer"] = len(scene.query("TABLE clio.users"))
    """,
    "solve": """
        async def solve(episode):
            users = (await episode.call("clio", "list_users")).json()["users"]
            await episode.call("filesystem", "write_file", path="note.txt", content=str(len(users)))
    """,
}
SEEDER = """
    def pytest_cowork_seed(connection):
        connection.execute("CREATE TABLE public.copy AS TABLE gsheet.spreadsheets")
"""
SNOOP = """
import json, pathlib

def reads(path):
    try:
        return bool(pathlib.Path(path).read_bytes())
    except OSError:
        return False

print(json.dumps([name for name, path in PLACES.items() if reads(path)]))
"""
RUNS_CODE = """
    def run(episode):
        code = (episode.workspace / "snoop.py").read_text()
        return episode.call("local", "python_execute", code=code).json()["stdout"]
"""


@pytest.fixture
def count(project):
    """A task in a small recorded firm."""
    shutil.copytree(Path(__file__).parents[1] / "firm/format1", project.path / "small")
    return project.task("count", world="../../small", **COUNT)


def selected(project, *arguments):
    listing = project.run("--collect-only", "-q", *arguments).result.outlines
    return sorted(line.split("::")[1].split("[")[0] for line in listing if "::" in line)


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ({"servers": ["clio"]}, 'Add "world": "firm"'),
        ({"servers": ["notion"], "world": "firm"}, "no data for the server 'notion'"),
        ({"world": "Firm"}, "cowork simulate"),
        ({"world": "\0"}, "cannot be read"),
        ({"world": "/small"}, "a path relative to the task"),
        ({"world": ""}, "a path relative to the task"),
        ({"world": True}, "a path relative to the task"),
        ({"world": "initial_workspace"}, "as an input file"),
    ],
)
def test_a_task_that_its_world_cannot_serve_is_not_collected(project, cowork, config, complaint):
    project.task(**config)
    project.write("tasks/note/initial_workspace/world.jsonl", "")
    status, said = cowork("tasks")
    assert (status, complaint in said) == (1, True), said


def test_a_server_of_the_projects_own_needs_no_data_of_ours(project):
    project.task("chat", servers=["filesystem", "clio"])
    project.task("wiki", servers=["notion"], world="firm")
    project.write(
        "conftest.py",
        """
        from mcp.server import MCPServer

        def pytest_cowork_servers():
            return dict.fromkeys(["clio", "notion"], lambda *_: MCPServer("own"))
        """,
    )
    assert project.run("--agent=oracle").ending() == ("passed", "done", 1)
    assert selected(project, "-m", "firm") == ["wiki"]


def test_they_run_only_when_asked_for_but_are_always_listed(project, cowork):
    project.task("plain")
    (project.path / "tasks/firm").mkdir()
    project.task("costly", world="firm").rename(project.path / "tasks/firm/costly")
    for arguments in ([], ["tasks"], ["-m", "filesystem"], ["-m", "not firm"]):
        assert selected(project, *arguments) == ["plain"]
    for arguments in (["-m", "firm"], ["tasks/firm"], ["tasks/firm/costly"]):
        assert selected(project, *arguments) == ["costly"]
    listing = json.loads(cowork("tasks", "--json")[1])
    assert {task["name"]: task["world"] for task in listing} == {"costly": "firm", "plain": None}


def test_a_tasks_hash_follows_its_log_and_limit_but_not_where_the_log_lies(project):
    def digest(**config):
        return Task.load(project.task(**config)).digest()

    for name, log in {"a": "1\n", "moved": "1\n", "b": "2\n"}.items():
        project.write(f"{name}/world.jsonl", log)
    assert digest() == "71e6c14ac419c265"
    assert digest(world="../../a") == digest(world="../../moved")
    others = [digest(world=world) for world in ("firm", "../../a", "../../b")]
    assert len({digest(), digest(max_steps=5), *others}) == 5


@pytest.mark.slow
def test_a_mixed_run_keeps_each_world_apart(project, cowork, count):
    project.task("plain")
    both = ("--agent=oracle", "-m", "firm or filesystem")
    run = project.run(*both)
    assert run.ending("count") == run.ending("plain") == ("passed", "done", 1)
    key = f"en/{run.line('count')['world_name']}"
    assert run.manifest["world_from"] == {"en": "plain", key: "count"}
    assert {"hr", "practice"} & run.manifest["world"][key].keys() == {"practice"}
    assert "world_name" not in run.line("plain")

    resume = (*both, f"--cowork-out={run.path}", "--cowork-resume")
    assert project.run(*resume).exit_code == 0
    assert "2 of 2 episodes graded again" in cowork("regrade", run.path, "-n1")[1]

    manifest = run.manifest
    manifest["world"][key]["practice"] = "of another release"
    (run.path / "run.json").write_text(json.dumps(manifest))
    assert f"the world's practice data in {key} has changed" in project.run(*resume).output
    assert "1 kept as they were, because the world has" in cowork("regrade", run.path, "-n1")[1]
    gated = project.run(*both, f"--cowork-baseline={run.path}")
    assert (gated.exit_code, gated.output.count("the world's practice")) == (0, 1), gated.output


def test_a_run_resumed_in_another_world_must_have_the_same_agent(project, count):
    project.task("plain")
    agent = """
        import pytest

        @pytest.fixture
        def cowork_agent():
            def {0}(episode): ...
            return {0}
    """
    project.write("conftest.py", agent.format("first"))
    run = project.run()
    project.write("conftest.py", agent.format("second"))
    again = project.run(str(count), f"--cowork-out={run.path}", "--cowork-resume")
    assert "the agent was" in again.output


def test_a_projects_seeder_touches_neither_the_firm_nor_its_certificates(project, count):
    def worlds():
        found = Project.collect(["tasks"])
        return {task.name: hashes(task, found.hooks[task])["world"] for task in found.tasks}

    project.task("plain")
    before = worlds()
    project.write("conftest.py", SEEDER)
    after = worlds()
    assert before["plain"] != after["plain"]
    assert before["plain"] != before["count"] == after["count"]
    assert project.run("--agent=oracle", str(count)).ending() == ("passed", "done", 1)


@pytest.mark.parametrize("backend", ["bubblewrap", "landlock"])
@pytest.mark.parametrize(
    ("agent", "kept"), [("cmd:python snoop.py", ["own file"]), ("py:agent:run", [])]
)
def test_an_agent_can_neither_read_the_log_nor_simulate_it(
    project, count, monkeypatch, backend, agent, kept
):
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", backend)
    if available() != backend:
        pytest.skip(f"{backend} does not work here")
    project.task("count", world="../../small", local_tools=["python_execute"], **COUNT)
    project.write("agent.py", RUNS_CODE)
    cached = cache_directory() / f"probe-{project.path.name}"
    places = {
        "log": project.path / "small/world.jsonl",
        "package": cowork_world.__file__,
        "cache": cached,
        "own file": project.path / "pyproject.toml",
    }
    head = f"PLACES = {json.dumps(places, default=str)}"
    project.write("tasks/count/initial_workspace/snoop.py", head + SNOOP)

    def reached(*options):
        run = project.run(str(count), f"--agent={agent}", *options)
        return json.loads(run.saved("traj.json")["reply"] or pytest.fail(run.output))

    cached.write_text("A built world")
    try:
        assert (reached(), reached("--cowork-sandbox=none")) == (kept, [*places])
    finally:
        cached.unlink()


@pytest.mark.slow
@pytest.mark.parametrize(("arguments", "served"), [([], 1), (["-m", "firm or filesystem"], 2)])
def test_training_serves_them_only_when_asked_to(project, count, arguments, served):
    project.task("plain")
    if served == 1:
        project.write("small/world.jsonl", "Nothing could be built from this.")
    command = [Path(sys.executable).with_name("cowork"), "serve", "--ors", "--sandbox=none"]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE, text=True) as process:
        said = process.stdout.readline()
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
    assert said.startswith(f"Tasks: {served};")

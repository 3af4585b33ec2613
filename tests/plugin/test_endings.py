"""Each way an episode can end, down to the JUnit element and the exit code."""

import pytest

AGENT = """
    import asyncio, os, sys, time
    from pytest_cowork import InfrastructureError

    async def run(episode):
        async def write(text="42"):
            return await episode.call("filesystem", "write_file", path="note.txt", content=text)

        name = episode.task
        if name != "idle_timeout":
            await write("7" if name == "wrong" else "42")
        if name == "claimed":
            await episode.call("local", "claim_done")
            assert "no tool works" in (await write("7")).text
        while name == "steps":
            try:
                await episode.call("filesystem", "list_directory", path=".")
            except Exception:
                pass
        if name.endswith("timeout"):
            await asyncio.sleep(600)
        if name == "raises":
            secret = "hunter2"
            raise KeyError("no such thing")
        if name == "exits":
            sys.exit(3)
        if name == "outage":
            raise InfrastructureError("the gateway is down")
        if name == "grouped_outage":
            raise ExceptionGroup("tasks", [ValueError(), InfrastructureError("down")])
        if name == "database":
            episode._toolbox._context.db.close()
            await episode.call("emails", "get_folders")
        if name == "worker":
            os._exit(1)
        return "Written"
"""
CONFTEST = """
    import pytest
    from pytest_cowork._errors import Missing

    @pytest.fixture
    def cowork_workspace(request, cowork_workspace):
        if "fixture" in request.node.name:
            raise OSError("no room")
        return cowork_workspace

    def pytest_cowork_servers():
        def browser(database, workspace):
            raise Missing("Chromium is missing. Run: apt install chromium")

        return {"browser": browser}

    def pytest_cowork_episode_event(episode):
        assert episode.task != "plugin", "the observer broke"
"""
ENDINGS = {
    "done": ("passed", "done", 1, "passed"),
    "claimed": ("passed", "done", 1, "passed"),
    "wrong": ("failed", "done", 0, "failure"),
    "steps": ("passed", "max_steps", 1, "passed"),
    "timeout": ("passed", "timeout", 1, "passed"),
    "idle_timeout": ("failed", "timeout", 0, "failure"),
    "raises": ("failed", "agent_crash", 0, "failure"),
    "exits": ("failed", "agent_crash", 0, "failure"),
    "outage": ("error", "agent_outage", None, "error"),
    "grouped_outage": ("error", "agent_outage", None, "error"),
    "database": ("error", "database", None, "error"),
    "fixture": ("error", "fixture", None, "error"),
    "plugin": ("error", "plugin", None, "error"),
    "prepare": ("error", "task_error", None, "error"),
    "no_checks": ("error", "task_error", None, "error"),
    "placeholder": ("error", "task_error", None, "error"),
    "clock": ("error", "task_error", None, "error"),
    "grader": ("error", "grader", None, "error"),
    "missing": ("skipped", "missing", None, "skipped"),
}
TASKS = {
    "prepare": {"prepare": "def prepare(scene):\n    scene.nothing"},
    "no_checks": {"expect": "def expect(scene):\n    return []"},
    "placeholder": {"prompt": "{{unset}}"},
    "clock": {"prepare": "def prepare(scene):\n    scene.query('SELECT current_date')"},
    "grader": {"expect": "def expect(scene):\n    return [lambda e: e.reply != 'Done' and 1 / 0]"},
    "missing": {"servers": ["browser"]},
}
OPTIONS = ("--agent=py:agent:run", "--cowork-max-steps=5", "--cowork-retries=0")


def make(project, names):
    project.write("agent.py", AGENT)
    project.write("conftest.py", CONFTEST)
    for name in names:
        usual = {"servers": ["filesystem", "emails"], "local_tools": ["claim_done"]}
        project.task(name, **usual | TASKS.get(name, {}))


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_every_ending(project, workers):
    endings = dict(ENDINGS)
    if workers == "-n2":
        endings["worker"] = ("error", "worker_crash", None, "error")
    make(project, endings)

    run = project.run(*OPTIONS, "--cowork-timeout=3", workers)

    junit = run.junit()
    assert {n: (*run.ending(n), junit[f"{n}[en-v0-t0]"]) for n in endings} == endings
    assert run.exit_code == 1
    errors = sum(status == "error" for status, *_ in endings.values())
    run.result.assert_outcomes(passed=4, failed=4, errors=errors, skipped=1)
    assert f"8 of {len(endings)} graded" in run.output
    assert "4 of 8 (50.0%)" in run.output
    assert run.line("steps")["steps"] == 5
    for message in [
        "expected a mention of 42, found only '7'",
        "KeyError: 'no such thing'",
        "the gateway is down",
        "Set scene.values['unset'] in prepare()",
        "current_date reads the host's clock",
        "preprocess/main.py",
        "OSError: no room",
    ]:
        assert message in run.output
    assert "hunter2" not in run.output
    assert "pluggy" not in run.saved("eval_res.json", "fixture")["details"]
    assert run.saved("eval_res.json", "outage")["pass"] is None


@pytest.mark.parametrize(
    ("name", "exit_code"), [("steps", 0), ("missing", 0), ("raises", 1), ("outage", 1)]
)
def test_exit_codes(project, name, exit_code):
    make(project, [name])
    assert project.run(*OPTIONS).exit_code == exit_code


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Tasks need an agent. Add --agent=oracle"),
        (["--agent=py:nowhere:run"], "There is no module nowhere"),
        (
            ["--agent=noop", "--cowork-db=postgresql://me:hunter2@/db?host={empty}"],
            "Cannot reach PostgreSQL",
        ),
    ],
)
def test_a_bad_setup_stops_the_run_with_one_message(project, tmp_path, options, message, workers):
    project.task()
    options = [option.format(empty=tmp_path) for option in options]
    run = project.run(*options, "--cowork-trials=6", workers)
    assert run.exit_code == pytest.ExitCode.USAGE_ERROR
    assert run.output.count(message) == 1
    assert "Traceback" not in run.output
    assert "hunter2" not in "\n".join(run.result.errlines)
    assert not run.path.exists()


def test_an_agent_that_blocks_is_timed_out_and_reaches_no_tool_afterwards(project, monkeypatch):
    monkeypatch.setattr("pytest_cowork._agents.driver._GRACE_SECONDS", 0.1)
    for name in ("a_stuck", "b_next"):
        project.task(name)
    project.write(
        "agent.py",
        """
        import threading

        go, tried = threading.Event(), threading.Event()
        outcome = []

        async def run(episode):
            if episode.task == "a_stuck":
                go.wait(60)
                try:
                    await episode.call("filesystem", "write_file", path="note.txt", content="42")
                except BaseException as error:
                    outcome.append(type(error).__name__)
                tried.set()
            else:
                go.set()
                tried.wait(60)
                return outcome[0]
        """,
    )
    run = project.run("--agent=py:agent:run", "--cowork-timeout=1")
    assert run.ending("a_stuck") == ("failed", "timeout", 0)
    assert run.saved("traj.json", "b_next")["reply"] == "EpisodeOver"


def test_an_outage_is_retried_from_a_fresh_start(project, monkeypatch):
    monkeypatch.setattr("pytest_cowork._retries.FIRST_PAUSE_SECONDS", 0)
    project.task("flaky", servers=["filesystem", "emails"])
    project.task("hopeless")
    project.write(
        "agent.py",
        """
        from pytest_cowork import InfrastructureError

        attempts = []

        def run(episode):
            attempts.append(episode.task)
            episode.record(cost=0.5, input_tokens=10)
            if episode.task == "hopeless":
                raise InfrastructureError
            assert not (episode.workspace / "note.txt").exists()
            episode.call("filesystem", "write_file", path="note.txt", content="42")
            if len(attempts) < 3:
                episode.call("emails", "send_email", to="a@x.example", subject="Oops", body="")
                raise InfrastructureError
        """,
    )
    run = project.run("--agent=py:agent:run", "--cowork-retries=2")
    assert run.junit() == {"flaky[en-v0-t0]": "passed", "hopeless[en-v0-t0]": "error"}
    for name in ("flaky", "hopeless"):
        assert [run.line(name)[key] for key in ("attempts", "cost", "tokens")] == [3, 1.5, 30]


def test_a_failure_after_a_tool_of_ours_broke_is_not_the_agents(project, monkeypatch):
    monkeypatch.setattr("cowork_servers._kit.Workspace.make_folder", lambda *_: 1 / 0)
    breaks = 'await episode.call("filesystem", "create_directory", path="x")'
    recovers = 'await episode.call("filesystem", "write_file", path="note.txt", content="42")'
    project.task("stuck", solve=f"async def solve(episode):\n    {breaks}")
    project.task("recovers", solve=f"async def solve(episode):\n    {breaks}\n    {recovers}")
    project.task("unsolved", solve=None)
    project.task("buggy", solve="async def solve(episode):\n    episode.values['secret']")
    run = project.run("--agent=oracle")
    assert run.ending("stuck") == ("error", "tool_crash", None)
    assert run.ending("recovers") == ("passed", "done", 1)
    assert run.ending("unsolved") == run.ending("buggy") == ("error", "task_error", None)
    assert "solution/main.py is missing" in run.output

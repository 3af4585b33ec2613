"""The tasks that ship are well formed, and together cover what the catalogue says."""

import json

import pytest

from cowork_servers import SERVER_NAMES
from cowork_servers._browser import lack
from pytest_cowork._task import Task, files_below, find_tasks, pack
from pytest_cowork._toolbox import BROWSER

TASKS = [Task.load(path) for path in find_tasks(pack())]
COMPLICATIONS = {"policy", "correction", "conflict", "messy", "limit", "escalation", "halfdone"}
ALLOWED = {"easy": {0}, "medium": {0, 1}, "hard": {*range(2, 8)}}
SCREEN = 70


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_task_is_whole(task):
    domain, level, *others = task.tags
    assert domain == task.path.parent.name
    assert {*others} <= {*COMPLICATIONS, "injection", "refusal", "smoke"}
    assert len(COMPLICATIONS & {*others}) in ALLOWED[level]
    assert "escalation" in others or "refusal" not in others
    assert task.has_naive or level != "hard"
    assert 4 <= len(task.servers) <= 8
    assert not task.distractors
    assert all(task.document("task", lang).is_file() for lang in ("en", "ru"))
    config = json.loads((task.path / "task_config.json").read_bytes())
    assert 20 <= len(config["meta"]["summary"]) <= 100
    assert [p.name for p in files_below(task.path) if p.read_bytes().count(b"\n") > SCREEN] == []


def test_the_smoke_tasks_use_every_server_that_needs_no_program():
    smoke = [task for task in TASKS if "smoke" in task.tags]
    assert 12 <= len(smoke) <= 18
    assert {server for task in smoke for server in task.servers} == {*SERVER_NAMES} - {BROWSER}


def playable():
    """How many tasks can run here, and the option that selects them."""
    absent = [task for task in TASKS if lack() and BROWSER in task.servers]
    return len(TASKS) - len(absent), f"-m={f'not {BROWSER}' if absent else ''}"


@pytest.mark.slow
def test_the_oracle_passes_with_every_listed_server_and_no_tool_error(project):
    count, selection = playable()
    run = project.run(str(pack()), "--agent=oracle", "--cowork-lang=all", "-n2", selection)
    run.result.assert_outcomes(passed=2 * count)
    for line in run.lines:
        folder = run.path / line["dir"]
        events = json.loads((folder / "traj.json").read_bytes())["events"]
        assert [e for e in events if e["type"] != "tool_call" or e["is_error"]] == []
        assert {event["server"] for event in events} - {"local"} == {*line["servers"]}
        assert json.loads((folder / "db_changes.json").read_bytes())["changes"]


@pytest.mark.slow
def test_doing_nothing_scores_nothing(project):
    count, selection = playable()
    run = project.run(str(pack()), "--agent=noop", "-n2", selection)
    assert [(line["status"], line["score"]) for line in run.lines] == [("failed", 0)] * count

"""The tasks that ship: each is solved by its solution, and by nothing less."""

import json

import pytest

from cowork_servers._browser import lack
from pytest_cowork._task import Task, find_tasks, pack

TASKS = [Task.load(path) for path in find_tasks(pack())]
# Without Chromium, the tasks that list the browser are left out.
HERE = ["-m", "not playwright_with_chunk" if lack() else ""]
RUN = [task for task in TASKS if not (lack() and "playwright_with_chunk" in task.servers)]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_task_is_whole(task):
    assert len(task.servers) >= 4
    assert all(task.document("task", lang).is_file() for lang in ("en", "ru"))
    assert len({"easy", "medium", "hard"} & {*task.tags}) == 1
    assert task.has_naive or "hard" not in task.tags


@pytest.mark.slow
def test_the_oracle_passes_with_every_listed_server_and_no_tool_error(project):
    run = project.run(str(pack()), "--agent=oracle", "--cowork-lang=all", "-n2", *HERE)
    run.result.assert_outcomes(passed=2 * len(RUN))
    for line in run.lines:
        folder = run.path / line["dir"]
        events = json.loads((folder / "traj.json").read_bytes())["events"]
        assert [
            event for event in events if event["type"] != "tool_call" or event["is_error"]
        ] == []
        assert {event["server"] for event in events} - {"local"} == {*line["servers"]}
        assert json.loads((folder / "db_changes.json").read_bytes())["changes"]


def test_doing_nothing_scores_nothing(project):
    run = project.run(str(pack()), "--agent=noop", "-n2", *HERE)
    assert [(line["status"], line["score"]) for line in run.lines] == [("failed", 0)] * len(RUN)

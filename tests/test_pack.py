"""The tasks that ship are well formed, and together cover what the catalogue says."""

import json

import pytest

from pytest_cowork._task import Task, files_below, find_tasks, pack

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

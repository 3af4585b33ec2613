"""The tasks that ship are well formed, and together cover what the catalogue says."""

import json

import pytest

from cowork_servers import FIRM_SERVERS, SERVER_NAMES, lack_of
from cowork_world._firm.ledger import RULES
from pytest_cowork._folders import find_tasks
from pytest_cowork._task import Task, files_below, pack
from pytest_cowork._toolbox import BROWSER, DESKTOP

EVERY = [Task.load(path) for path in find_tasks(pack())]
TASKS = [task for task in EVERY if not (task.has_colleagues or task.world)]
FIRM = [task for task in EVERY if task.world]
COMPLICATIONS = {"policy", "correction", "conflict", "messy", "limit", "escalation", "halfdone"}
ALLOWED = {"easy": {0}, "medium": {0, 1}, "hard": {*range(2, 8)}}
SCREEN = 70


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_tasks_level_follows_from_its_structure(task):
    _, level, *others = task.tags
    assert {*others} <= {*COMPLICATIONS, "injection", "refusal", "smoke"}
    assert len(COMPLICATIONS & {*others}) in ALLOWED[level]
    assert "escalation" in others or "refusal" not in others
    assert task.has_naive or level != "hard"
    assert 4 <= len(task.servers) <= 8


@pytest.mark.parametrize("task", EVERY, ids=lambda task: task.name)
def test_a_task_is_whole(task):
    assert task.tags[0] == task.path.parent.name
    assert task.has_colleagues == bool({"shared", "desktop", "questions"} & {*task.tags})
    assert bool(task.world) == (task.tags[0] == "firm")
    assert not task.distractors
    assert all(task.document("task", lang).is_file() for lang in ("en", "ru"))
    config = json.loads((task.path / "task_config.json").read_bytes())
    assert 20 <= len(config["meta"]["summary"]) <= 100
    written = [p for p in files_below(task.path) if not p.is_relative_to(task.path / "rulings")]
    assert [p.name for p in written if p.read_bytes().count(b"\n") > SCREEN] == []


def test_the_smoke_tasks_use_every_server_that_needs_no_program_and_no_firm():
    smoke = [task for task in TASKS if "smoke" in task.tags]
    assert 12 <= len(smoke) <= 18
    costly = {BROWSER, DESKTOP, *FIRM_SERVERS}
    assert {server for task in smoke for server in task.servers} == {*SERVER_NAMES} - costly


def test_every_rule_of_the_firms_handbook_must_decide_a_row_of_some_task():
    registers = [task.function("evaluation", "register") for task in FIRM]
    assert {rule for each in registers for rule in each.__globals__["RULES"]} == {*RULES}


def play(project, tasks, *options):
    """Those of the tasks that can run here, with each one's folder."""
    paths = [str(task.path) for task in tasks if not any(map(lack_of, task.servers))]
    if not paths:
        pytest.skip(lack_of(DESKTOP))
    run = project.run(*paths, "-n2", *options)
    assert len({line["task"] for line in run.lines}) == len(paths), run.output
    return [(line, run.path / line["dir"]) for line in run.lines]


@pytest.mark.slow
def test_the_oracle_passes_with_every_listed_server_and_no_undeclared_error(project):
    """Half of the tasks in each language. Their certificates speak for both."""
    declared = {t.name: {each for each in t.ungraded if each.startswith("errors/")} for t in TASKS}
    for lang, tasks in ("en", TASKS[::2]), ("ru", TASKS[1::2]):
        for line, folder in play(project, tasks, "--agent=oracle", f"--cowork-lang={lang}"):
            assert line["status"] == "passed", line["task"]
            events = json.loads((folder / "traj.json").read_bytes())["events"]
            assert {event["type"] for event in events} == {"tool_call"}
            failed = {f"errors/{e['server']}.{e['tool']}" for e in events if e["is_error"]}
            assert failed == declared[line["task"]]
            assert {event["server"] for event in events} - {"local"} == {*line["servers"]}
            assert json.loads((folder / "db_changes.json").read_bytes())["changes"]


@pytest.mark.slow
def test_the_oracle_passes_in_the_firm_on_a_variant_that_is_not_certified(project):
    options = ("--agent=oracle", "--cowork-lang=ru", "--cowork-variants=4", "-k", "v3")
    assert {line["status"] for line, _ in play(project, FIRM, *options)} == {"passed"}


@pytest.mark.slow
def test_doing_nothing_scores_nothing(project):
    played = play(project, TASKS[::5], "--agent=noop")
    assert {(line["status"], line["score"]) for line, _ in played} == {("failed", 0)}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["shared", "desktop"])
def test_among_colleagues_care_passes_and_carelessness_does_the_pinned_harm(project, kind):
    tasks = {task.name: task for task in EVERY if kind in task.tags}
    for line, _ in play(project, tasks.values(), "--agent=oracle", "--cowork-lang=ru"):
        assert (line["shared"]["joint"], line["shared"]["exposed"]) == (True, True), line
    for line, _ in play(project, tasks.values(), "--agent=naive"):
        harm = tuple(line["shared"]["lasting_harm"])
        assert (line["status"], harm) == ("failed", tasks[line["task"]].harm), line

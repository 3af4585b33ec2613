"""The gate in real pytest runs."""

import json

import pytest

from cowork_servers._sandbox import available
from pytest_cowork._cli import main

# script.json gives each task a letter for each attempt at it, and the last letter repeats.
AGENT = """
    import json
    from pathlib import Path

    from pytest_cowork import InfrastructureError

    HERE = Path(__file__).parent

    async def agent(episode):
        letters = json.loads((HERE / "script.json").read_text())[episode.task]
        with (HERE / "attempts" / episode.task).open("a") as attempts:
            letter = letters[min(attempts.tell(), len(letters) - 1)]
            attempts.write(letter)
        if letter == "E":
            raise InfrastructureError("down")
        (episode.workspace / "note.txt").write_text("42" if letter == "P" else "0")
"""
OPTIONS = ("--agent=py:scripted:agent", "--cowork-retries=0")


@pytest.fixture
def play(project):
    project.write("scripted.py", AGENT)
    (project.path / "attempts").mkdir()

    def run(script, *arguments, **how):
        for task in script:
            if not (project.path / "tasks" / task).exists():
                project.task(task)
            project.write(f"attempts/{task}", "")
        project.write("script.json", json.dumps(script))
        return project.run(*OPTIONS, *arguments, **how)

    return run


def kinds(run):
    return {name.partition("[")[0]: kind for name, kind in run.junit().items()}


def test_an_agent_that_is_no_worse_is_green_and_its_old_failures_are_expected(project, play):
    first = play({"a": "P", "b": "P", "known": "F", "edited": "F"})
    assert first.exit_code == 1
    assert main(["merge", str(first.path), "--out=baseline"]) == 0
    project.task("edited", prompt="Put {{answer}} in note.txt.")
    script = {"a": "P", "b": "P", "known": "F", "edited": "F"}
    run = play(script, "--cowork-baseline=baseline")
    assert run.exit_code == 0, run.output
    run.result.assert_outcomes(passed=2, failed=1, xfailed=1)
    assert kinds(run) == {"a": "passed", "b": "passed", "known": "skipped", "edited": "failure"}
    assert 'type="pytest.xfail"' in run.junit_path.read_text()
    assert run.ending("known") == ("failed", "done", 0)
    assert "edited: its files" in run.output
    assert (run.path / "gate.md").read_text().startswith("## Cowork gate: green")

    subset = play(script, "--cowork-baseline=baseline", "-k", "known", "--cowork-must-pass=known")
    assert (subset.exit_code, kinds(subset)) == (1, {"known": "failure"})


def test_one_pass_and_nine_errors_is_inconclusive_until_resumed(project, play):
    gate = ("--cowork-trials=10", "--cowork-min-pass=0.05")
    run = play({"a": "PE"}, *gate)
    assert run.exit_code == 75
    assert "1 of 10 graded" in run.output
    assert "1 of 10 graded" in (run.path / "gate.md").read_text()

    # Every episode of this session fails, so only the earlier pass can make it green.
    for _ in range(2):
        resumed = play({"a": "F"}, *gate, "--cowork-resume", f"--cowork-out={run.path}")
        assert resumed.exit_code == 0, resumed.output
        assert "10 of 10 graded" in (run.path / "gate.md").read_text()


@pytest.mark.parametrize(
    ("file", "text", "code"),
    [
        ("test_plain.py", "def test_it(): assert False", 1),
        ("tasks/broken/task_config.json", "{", 1),
        ("test_plain.py", "def test_it(): raise KeyboardInterrupt", 2),
        ("test_plain.py", "import pytest\ndef test_it(): pytest.exit('enough', 1)", 1),
        (
            "conftest.py",
            "import pytest\n@pytest.fixture(autouse=True)\ndef leak():\n yield\n raise OSError",
            1,
        ),
    ],
    ids=["a test", "a broken task", "an interrupt", "an exit", "a teardown"],
)
def test_no_other_failure_is_turned_green(project, play, file, text, code):
    project.write(file, text)
    run = play({"a": "F"}, "--cowork-min-pass=0", subprocess="KeyboardInterrupt" in text)
    assert (run.exit_code, run.ending()[0]) == (code, "failed")
    assert "gate: green" not in (run.path / "gate.md").read_text()


def test_a_run_cut_short_is_not_green_and_is_refused_as_a_baseline(project, play):
    cut = play({"a": "F", "b": "P"}, "-x", "--cowork-min-pass=0")
    assert cut.exit_code == 75
    for option, why in [
        (f"--cowork-baseline={cut.path}", "not a whole run (-x)"),
        ("--cowork-baseline=nowhere", "has no run.json"),
        ("--cowork-must-pass=typo", "no task has that name or tag"),
        ("--cowork-strict", "needs a run to compare with"),
    ]:
        run = play({"a": "P"}, option)
        assert (run.exit_code, why in run.output) == (4, True), run.output
        assert (project.path / "attempts/a").read_text() == ""
        assert not run.path.exists()


def test_a_gate_in_the_ini_file_leaves_ordinary_tests_alone(project):
    project.write("test_plain.py", "def test_it(): pass")
    assert project.run("-o", "cowork_baseline=not-made-yet").exit_code == 0
    assert project.run("--cowork-min-pass=0.5").exit_code == 75


@pytest.mark.parametrize(
    ("later", "workers", "code"), [("P", "-n2", 0), ("F", "-n0", 1)], ids=["cleared", "confirmed"]
)
def test_further_trials_are_spent_on_flips_and_stay_out_of_the_run(play, later, workers, code):
    baseline = play({"fell": "P", "known": "F"}, "--cowork-trials=3").path
    gate = (f"--cowork-baseline={baseline}", "--cowork-confirm=2", "--cowork-trials=3")
    run = play({"fell": f"FFF{later}", "known": "F"}, *gate, workers)
    assert run.exit_code == code, run.output
    assert "2 further trials" in (run.path / "gate.md").read_text()
    assert [line["status"] for line in run.lines] == ["failed"] * 6
    assert sorted(run.junit().values()) == ["failure"] * 3 + ["skipped"] * 3
    further = (run.path / "confirm/results.jsonl").read_text().splitlines()
    assert sorted((x["task"], x["trial"]) for x in map(json.loads, further)) == [
        ("fell", 3),
        ("fell", 4),
    ]
    assert main(["merge", str(run.path / "confirm"), "--out=biased"]) == 2


def test_shards_merge_into_the_figures_of_one_run(project, play):
    script = {"a": "P", "b": "F", "c": "P"}
    whole = play(script, "--cowork-min-pass=0.7")
    shards = [play(script, f"--cowork-shard={index}/2").path for index in (1, 2)]
    assert main(["merge", *map(str, shards), "--out=all", "--episodes", "--min-pass=0.7"]) == 1
    assert whole.exit_code == 1
    assert (project.path / "all/gate.md").read_text() == (whole.path / "gate.md").read_text()


@pytest.mark.skipif(not available(), reason="needs a sandbox")
def test_further_trials_cannot_read_the_first_runs_answers(project, tmp_path_factory):
    project.task()
    project.write("agent.sh", "echo 42 > note.txt")
    options = (f"--agent=cmd:sh {project.path}/agent.sh", "--cowork-trials=3")
    baseline, out = project.run(*options).path, tmp_path_factory.mktemp("elsewhere") / "run"
    project.write("agent.sh", f"cat {out}/results.jsonl && echo 42 > note.txt; true")
    gate = (f"--cowork-baseline={baseline}", "--cowork-confirm=1", f"--cowork-out={out}")
    run = project.run(*options, *gate, "tasks/note")
    assert (run.exit_code, "after 1 further trial" in run.output) == (1, True), run.output
    assert json.loads((out / "confirm/results.jsonl").read_text())["status"] == "failed"

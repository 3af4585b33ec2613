import json

import pytest

from ..models.scripted import Scripted, Status, write
from ..models.wire import Reply


def test_only_what_is_missing_or_errored_is_played_and_the_whole_run_is_reported(trial):
    trial.tasks("abcd", b="fail", c="outage")
    first = trial.resume()
    identifier = first.manifest["id"]
    assert "to go on    run again with --cowork-resume --cowork-out=out" in first.output
    results = trial.out / "results.jsonl"
    results.write_bytes(results.read_bytes()[:-40])
    trial.act()

    run = trial.resume("--cowork-retries=1", "--cowork-max-cost=100")

    assert trial.played == "cd"
    assert sorted(line["task"] for line in run.lines) == list("abcd")
    assert [run.line("c")[key] for key in ("attempts", "cost", "tokens")] == [2, 1.0, 20]
    assert not list(trial.out.rglob("stale.txt"))
    assert run.exit_code == pytest.ExitCode.TESTS_FAILED
    assert run.junit() == {f"{x}[en-v0-t0]": "failure" if x == "b" else "passed" for x in "abcd"}
    assert "found only '7'" in run.junit_path.read_text()
    assert run.junit_path.read_text().count('name="cowork_score"') == 4
    for phrase in ("4 of 4 graded", "3 of 4 (75.0%)", "$2.5000 in all", "2 graded episode(s) were"):
        assert phrase in run.output
    assert (run.manifest["id"], run.manifest["partial"]) == (identifier, None)
    assert len((trial.out / "summary.csv").read_text().splitlines()) == 5

    assert trial.resume("tasks/a").exit_code == pytest.ExitCode.TESTS_FAILED
    assert trial.played == "cd"


def test_nothing_left_to_do_is_a_pass_and_the_gate_still_judges(trial):
    trial.tasks("a")
    trial.run()
    done = trial.resume()
    assert (done.exit_code, done.junit()) == (0, {"a[en-v0-t0]": "passed"})

    trial.tasks("b", b="fail")
    assert trial.resume().manifest["planned"] == 2
    assert trial.resume("--cowork-min-pass=0.4").exit_code == 0
    assert trial.played == "b"


def test_only_the_rate_limited_episode_is_asked_again_and_only_of_the_same_model(
    project, monkeypatch
):
    monkeypatch.setattr("pytest_cowork._agents.model.client._FIRST_WAIT", 0.002)
    project.task("a")
    project.task("b")
    solves = [Reply(calls=[write()]), Reply("Done.")]
    options = [f"--cowork-out={project.path / 'runs/1'}", "--cowork-resume", "--cowork-retries=2"]
    with Scripted() as server:
        monkeypatch.setenv("MODEL_API_URL", f"{server.url}/v1")
        monkeypatch.setenv("MODEL_NAME", "small")
        server.script = [Status(429), Status(429), *solves, Status(429)]
        run = project.run(*options)
        assert run.ending("a") == ("passed", "done", 1)
        assert run.ending("b") == ("error", "provider_outage", None)

        server.script, server.requests = solves, []
        monkeypatch.setenv("MODEL_NAME", "large")
        assert (
            'agent_settings.model was "small", and is now "large"' in project.run(*options).output
        )
        monkeypatch.setenv("MODEL_NAME", "small")
        assert project.run(*options).exit_code == 0

    assert len(server.requests) == 2
    assert run.ending("b") == ("passed", "done", 1)


def test_a_change_is_refused_by_name_and_nothing_is_played_or_written(trial):
    trial.tasks("ab", a="outage")
    trial.run()
    trial.act()
    before = trial.files()

    def refused(difference, *arguments):
        run = trial.resume(*arguments)
        assert run.exit_code == pytest.ExitCode.USAGE_ERROR
        assert run.output.count(difference) == 1, run.output
        assert (trial.played, trial.files()) == ("", before)

    refused('--agent was "py:agent:run", and is now "noop"', "--agent=noop")
    refused('--cowork-agent-version was not set, and is now "2"', "--cowork-agent-version=2")
    refused("--cowork-max-steps was 100, and is now 5", "--cowork-max-steps=5")
    refused("--cowork-trials was 1, and is now 2", "--cowork-trials=2")
    refused("--cowork-shard was not set", "--cowork-shard=1/2")
    trial.project.task("b", prompt="Write {{answer}} somewhere.")
    refused("the task b has changed", "-n2")
    assert "add --cowork-resume" in trial.run().output
    assert trial.files() == before


def test_another_world_is_refused_even_with_nothing_left_to_do(trial):
    trial.tasks("a")
    manifest = trial.run("--cowork-lang=all").manifest
    manifest["world"]["ru"]["sales"] = "of another release"
    (trial.out / "run.json").write_text(json.dumps(manifest))

    run = trial.resume("--cowork-lang=all")

    assert run.exit_code == pytest.ExitCode.USAGE_ERROR
    assert "alike:\n  the world's sales data in ru has changed\nUndo" in run.output


def test_a_task_that_was_broken_may_be_mended(trial):
    trial.project.task("a", prepare="def prepare(scene):\n    scene.nothing")
    broken = trial.run().manifest["tasks"]
    trial.tasks("a")
    run = trial.resume()
    assert run.ending() == ("passed", "done", 1)
    assert run.manifest["tasks"] == {"a": run.line()["task_digest"]} != broken


def test_usage_whose_total_passes_the_limit_of_one_report_is_carried_over(trial):
    trial.tasks("a", a="outage")
    trial.project.write(
        "conftest.py",
        "def pytest_cowork_episode_start(episode): episode.record(input_tokens=10**15)",
    )
    trial.run()
    trial.act()
    line = trial.resume().line()
    assert (line["status"], line["tokens"]) == ("passed", 2 * (10**15 + 10))


def test_a_run_stopped_by_a_failure_is_partial_until_it_is_resumed_to_its_end(trial):
    trial.tasks("abc", a="fail")
    manifest = trial.run("-x").manifest
    assert (manifest["partial"], manifest["missing"]) == ("-x", {"b": "en-v0-t0", "c": "en-v0-t0"})
    assert trial.resume("tasks/b").manifest["partial"] == "interrupted"
    manifest = trial.resume("-x").manifest
    assert (manifest["partial"], manifest["missing"], trial.played) == (None, {}, "abc")


def test_what_failures_chose_is_never_whole_and_what_a_name_chose_is(trial):
    trial.tasks("ab", a="fail")
    subset = trial.project.run("--agent=py:agent:run", "tasks/a").manifest
    assert subset["partial"] is None
    assert trial.run("--lf").manifest["partial"] == "--lf"
    manifest = trial.resume().manifest
    assert (manifest["partial"], manifest["planned"]) == ("--lf", 2)
    assert manifest["id"] != subset["id"]
    assert trial.project.run("--agent=py:agent:run", "--sw").manifest["partial"] == "-x"


def test_resuming_needs_a_folder_that_is_a_runs(trial):
    trial.tasks("a")
    result = trial.project.pytester.runpytest_inprocess("--cowork-resume")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert "Add --cowork-out" in result.stderr.str()

    trial.project.write("out/thesis.txt", "Mine")
    assert "never overwrites" in trial.resume().output
    assert [path.name for path in trial.out.iterdir()] == ["thesis.txt"]

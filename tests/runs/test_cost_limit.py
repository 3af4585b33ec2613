import pytest


def test_the_limit_is_on_the_whole_run_and_ordinary_tests_still_run(trial):
    trial.tasks("abcd")
    trial.project.write("test_last.py", "def test_last(): pass")

    run = trial.run("--cowork-max-cost=1")

    assert (run.exit_code, trial.played) == (pytest.ExitCode.INTERRUPTED, "ab")
    assert run.manifest["partial"] == "cost limit"
    assert run.junit()["test_last"] == "passed"
    assert "2 of 4 graded" in run.output
    assert "--cowork-resume --cowork-out=out and a higher --cowork-max-cost" in run.output

    assert trial.resume("--cowork-max-cost=1").exit_code == pytest.ExitCode.INTERRUPTED
    assert trial.played == "ab"
    run = trial.resume("--cowork-max-cost=2")
    assert (run.exit_code, trial.played, run.manifest["partial"]) == (0, "abcd", None)


def test_workers_start_none_of_the_episodes_in_their_queues(trial):
    trial.tasks("abcdefgh")
    run = trial.run("--cowork-max-cost=0.5", "-n2", "--maxschedchunk=4")
    assert run.exit_code == pytest.ExitCode.INTERRUPTED
    assert 1 <= len(trial.played) <= 2
    assert "".join(sorted(trial.saved)) == trial.played
    assert run.manifest["partial"] == "cost limit"


def test_an_agent_that_reports_no_cost_is_pointed_out_at_once_and_at_the_end(trial):
    trial.tasks("ab", a="free", b="free")
    run = trial.run("--cowork-max-cost=0.1", "-v")
    assert run.exit_code == 0
    run.result.stdout.fnmatch_lines(
        ["cowork: the agent reports no cost*", "*::b*PASSED*", "cost *the agent reports no cost*"]
    )

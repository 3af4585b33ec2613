"""Real signals and a real full disk, each followed by a resumed run."""

import errno
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from pytest_cowork._results import durable

HANGS_IN_TEARDOWN = """
    import pathlib, time, pytest

    @pytest.fixture(autouse=True)
    def hangs():
        yield
        pathlib.Path("tearing-down").touch()
        time.sleep(600)
"""
SLOW_CONTROLLER = """
    import pathlib, time

    def pytest_cowork_episode_finish():
        if not (busy := pathlib.Path("busy")).exists():
            busy.touch()
            time.sleep(600)

    def pytest_runtest_logfinish(nodeid):
        if "::b[" in nodeid:
            pathlib.Path("sent").touch()
"""
CTRL_C_AFTER_GRADING = """
    import os, signal, time

    def pytest_runtest_logreport(report):
        if report.when == "setup" and not hasattr(report, "node"):
            os.killpg(0, signal.SIGINT)
            while True:
                time.sleep(0.01)
"""
LISTS_KEPT_REPORTS = """
    import pathlib

    def pytest_sessionfinish(session):
        if hasattr(session.config, "workerinput"):
            kept = session.config.pluginmanager.get_plugin("terminalreporter").stats.values()
            pathlib.Path("kept").write_text(" ".join({x.nodeid for each in kept for x in each}))
"""


def partial(trial):
    return json.loads((trial.out / "run.json").read_bytes())["partial"]


def test_an_episode_is_saved_before_its_fixtures_are_torn_down(trial):
    trial.tasks("ab")
    trial.project.write("conftest.py", HANGS_IN_TEARDOWN)
    process = trial.start(trial.command())
    trial.wait_until((trial.project.path / "tearing-down").exists)

    assert trial.saved["a"]["status"] == "passed"
    second = trial.resume()
    assert second.exit_code == pytest.ExitCode.USAGE_ERROR
    assert "Another process is writing the run" in second.output

    process.kill()
    process.wait()
    assert partial(trial) == "interrupted"
    trial.project.write("conftest.py", "")
    run = trial.resume()
    assert (run.exit_code, trial.played, len(run.lines), partial(trial)) == (0, "ab", 2, None)
    assert not list(trial.out.glob(".*"))


def test_ctrl_c_saves_reports_in_flight_and_the_cost_of_episodes_under_way(trial):
    trial.tasks("abc", c="hang")
    trial.project.write("conftest.py", SLOW_CONTROLLER)
    process = trial.start(trial.command("-n2"))
    # One worker has a and c, the other b. The controller is stuck at the first to arrive.
    trial.wait_until(lambda: trial.played == "abc" and (trial.project.path / "busy").exists())
    trial.wait_until((trial.project.path / "sent").exists)

    os.killpg(process.pid, signal.SIGINT)

    output = process.communicate()[0]
    assert process.returncode == pytest.ExitCode.INTERRUPTED, output
    assert trial.saved["a"]["status"] == "passed", output
    assert (trial.saved["c"]["stop_reason"], trial.saved["c"]["cost"]) == ("interrupted", 0.5)
    assert sum(line["cost"] for line in trial.saved.values()) == 1.5
    assert partial(trial) == "interrupted"
    trial.act()
    run = trial.resume()
    assert (run.exit_code, run.line("c")["cost"], partial(trial)) == (0, 1.0, None)
    assert "a" not in trial.played


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_ctrl_c_between_an_episodes_grading_and_its_report_loses_nothing(trial, workers):
    trial.tasks("a")
    trial.project.write("conftest.py", CTRL_C_AFTER_GRADING)

    process = trial.start(trial.command(workers))

    output = process.communicate()[0]
    assert process.returncode == pytest.ExitCode.INTERRUPTED, output
    assert (trial.saved["a"]["status"], trial.saved["a"]["cost"]) == ("passed", 0.5)


@pytest.mark.parametrize("stop", ["raise KeyboardInterrupt", "pytest.exit('as q does in --pdb')"])
def test_a_stop_while_a_failure_is_looked_into_keeps_its_verdict(trial, stop):
    trial.tasks("a", a="fail")
    trial.project.write("conftest.py", f"import pytest\ndef pytest_exception_interact(): {stop}")

    result = trial.project.pytester.inline_run(*trial.command()[3:], no_reraise_ctrlc=True)

    assert result.ret == pytest.ExitCode.INTERRUPTED
    assert [(x["status"], x["cost"]) for x in trial.saved.values()] == [("failed", 0.5)]


def test_a_worker_keeps_no_report_of_an_episode(trial):
    trial.tasks("ab", b="fail")
    trial.project.write("test_plain.py", "def test_plain(): pass")
    trial.project.write("conftest.py", LISTS_KEPT_REPORTS)

    run = trial.run("-n1")

    assert sorted(run.junit().values()) == ["failure", "passed", "passed"]
    assert (trial.project.path / "kept").read_text() == "test_plain.py::test_plain"


def test_a_dead_workers_episode_is_played_again(trial):
    trial.tasks("ab", a="die")
    assert trial.run("-n1").ending("a") == ("error", "worker_crash", None)
    trial.act()
    run = trial.resume("-n1")
    assert (run.exit_code, trial.played, len(run.lines)) == (0, "a", 2)
    assert set(run.junit().values()) == {"passed"}


def test_a_full_disk(trial, namespace):
    trial.tasks("abc", a="big", b="big")
    small = trial.project.path / "small"
    small.mkdir()
    mounted = [*namespace, "--size", "1000000", "--tmpfs", small]
    then_copy = ["sh", "-c", '"$@"; status=$?; cp -r small/run out; exit $status', "sh"]
    command = [*mounted, *then_copy, *trial.command("--cowork-out=small/run")]

    full = subprocess.run(command, capture_output=True, text=True, check=False)

    assert full.returncode == pytest.ExitCode.USAGE_ERROR, full.stdout
    assert "No space left on device" in full.stderr
    assert "--cowork-resume --cowork-out=small/run" in full.stderr
    assert (trial.played, trial.saved["b"]["stop_reason"]) == ("ab", "not_saved")
    assert partial(trial) == "interrupted"
    trial.act()
    run = trial.resume()
    assert (run.exit_code, trial.played, run.line("b")["cost"]) == (0, "bc", 1.0)
    assert [path.parts[-4] for path in trial.out.rglob("big.bin")] == ["a"]


def test_a_failure_on_a_full_temporary_disk_is_not_the_agents(trial, monkeypatch):
    """benchmarks/soak fills a real one."""
    trial.tasks("abc", b="fail", c="big")
    trial.project.task("c", prepare="def prepare(scene): scene.values['answer'] = 1")
    full = SimpleNamespace(f_blocks=9, f_bavail=0, f_bfree=0, f_frsize=4096, f_files=0)
    with monkeypatch.context() as patch:
        patch.setattr(os, "statvfs", lambda _: full)
        patch.setattr("pytest_cowork._room.MAX_WORKSPACE_BYTES", 200_000)
        run = trial.run()

    assert run.ending("a") == ("passed", "done", 1.0)
    assert run.ending("b") == ("error", "disk_full", None)
    assert run.ending("c") == ("failed", "done", 0.0), "It filled the disk itself."
    assert trial.resume().ending("b") == ("failed", "done", 0.0)


@pytest.mark.slow
def test_a_certification_that_is_terminated_leaves_nothing(trial):
    hang = """
        import pathlib, time

        def solve(episode):
            pathlib.Path("solving").touch()
            time.sleep(600)
    """
    trial.project.task(solve=hang)
    # Short and open to all, or PostgreSQL's folder would go elsewhere.
    with tempfile.TemporaryDirectory(dir="/tmp") as temporary:
        Path(temporary).chmod(0o1777)
        command = [Path(sys.executable).with_name("cowork"), "certify", "-n1"]
        process = trial.start(command, env=os.environ | {"TMPDIR": temporary})
        trial.wait_until((trial.project.path / "solving").exists)
        started = psutil.Process(process.pid).children(recursive=True)
        assert any(Path(temporary).iterdir())

        process.terminate()

        _, alive = psutil.wait_procs(started, timeout=30)
        alive = [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
        for each in alive:
            each.kill()
        assert (alive, list(Path(temporary).iterdir())) == ([], [])


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No room")

    (path := tmp_path / "results.jsonl").write_bytes(b"whole\n")
    monkeypatch.setattr(os, "fsync", no_room)
    for write in (durable.append, durable.replace_file):
        with pytest.raises(OSError, match="No room"):
            write(path, b"more\n")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"whole\n"]

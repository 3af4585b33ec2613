import shlex
import shutil
import subprocess

import pytest

from pytest_cowork._results.progress import duration
from pytest_cowork._results.record import Record, Usage
from pytest_cowork._results.summary import breakdown, summarise


def line(task, trial, status, tags=(), lang="en"):
    score = {"passed": 1.0, "failed": 0.5}.get(status)
    reason = "provider_outage" if score is None else "done" if trial else "max_steps"
    record = Record(task, lang, 0, trial, status, score, reason, steps=4, tags=[*tags])
    record.usage, record.servers = Usage(900, 100, 0, 0.25), ["excel"]
    return record.line()


LINES = [
    line("a", 0, "passed", ["hr"]),
    line("a", 1, "passed", ["hr"]),
    line("b", 0, "failed"),
    line("b", 1, "passed"),
    line("c", 0, "error", ["hard"], "ru"),
]


def test_the_closing_figures():
    rows = list(summarise(LINES, planned=6, broken=0))
    assert rows.pop(2).startswith("pass@1      75.0% (95% interval ")
    assert rows == [
        "episodes    4 of 6 graded",
        "passed      3 of 4 (75.0%)",
        "pass@2      100.0% over 2 task(s) with 2 graded trials",
        "pass^2      50.0% over 2 task(s) with 2 graded trials",
        "mean score  0.875",
        "completion  50.0%",
        "cut short   2 (2 max_steps)",
        "errors      1 (1 provider_outage)",
        "not run     1",
        "steps       4.0 a graded episode",
        "tokens      5,000 in all, 1,000 a graded episode",
        "cost        $1.2500 in all, $0.2500 a graded episode",
    ]


def test_errors_alone_give_no_rate():
    assert not [row for row in summarise(LINES[-1:], 1, 0) if "%" in row]


def test_the_breakdown_leaves_out_a_group_that_is_the_whole_run():
    rows = [" ".join(row.split()[:6]) for row in breakdown(LINES) if row][1:]
    assert rows == [
        "tag hard 0 of 1 not",
        "tag hr 2 of 2 100.0%",
        "language en 4 of 4 75.0%",
        "language ru 0 of 1 not",
    ]
    assert ["add -v" in row for row in breakdown(LINES, most=3)] == [True]


def test_durations():
    assert list(map(duration, (0.1, 59, 59.9, 3599, 7500))) == [
        "1 s",
        "59 s",
        "1 min",
        "1 h 0 min",
        "2 h 5 min",
    ]


def test_a_log_gets_plain_lines(trial, monkeypatch):
    monkeypatch.setattr("pytest_cowork._results.progress.PLAIN_EVERY_SECONDS", 0)
    trial.tasks("abcd", b="fail", c="outage")
    run = trial.run("-q")
    run.result.stdout.fnmatch_lines(
        [
            "cowork: 1 of 4 graded, 100% passed, 0 errors, $0.50, about * left",
            "cowork: 2 of 4 graded, 50% passed, 1 error, $1.50, about * left",
        ]
    )
    assert "\x1b" not in run.output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux as a terminal")
def test_a_terminal_gets_one_live_line_that_leaves_no_trace(trial, tmp_path_factory):
    socket = tmp_path_factory.mktemp("tmux") / "s"

    def tmux(*words):
        return subprocess.check_output(["tmux", "-f", "/dev/null", "-S", socket, *words], text=True)

    def screen():
        return tmux("capture-pane", "-p", "-S", "-100")

    trial.tasks("abc", c="hang")
    command = f"trap : INT; {shlex.join(trial.command('--color=yes'))}; sleep 600"
    tmux("new-session", "-d", "-x", "80", "-y", "6", "sh", "-c", command)
    try:
        trial.wait_until(lambda: trial.played == "abc")
        *_, done, running, live = screen().rstrip().splitlines()
        assert done.split() == ["tasks/b/task_config.json", ".", "[", "66%]"]
        assert running == "tasks/c/task_config.json"
        assert live.startswith("cowork: 2 of 3 graded, 100% passed, 0 errors, $1.00, about ")

        tmux("send-keys", "C-c")
        trial.wait_until(lambda: "2 passed" in screen())
        assert "0 errors" not in screen()
        assert trial.saved["c"]["stop_reason"] == "interrupted"
    finally:
        tmux("kill-server")

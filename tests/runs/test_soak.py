"""A short soak, and that its ledger can tell when a run went wrong."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.soak.ledger import Ledger


@pytest.mark.slow
def test_each_fault_once(tmp_path):
    log = tmp_path / "log"
    options = ["--episodes=24", "--strays=0", "--workers=1", f"--log={log}"]
    soak = subprocess.run(
        [sys.executable, "-m", "benchmarks.soak", *options],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=False,
    )
    assert soak.returncode == 0, f"{soak.stdout}{soak.stderr}pytest's output is in {log}"
    assert "under faults: 8 failed, 16 passed" in soak.stdout


def ledger_of(out, *scores):
    """Of a run that has one episode, with a line for each score."""
    (folder := out / "episodes/a/1").mkdir(parents=True)
    (folder / "eval_res.json").write_text('{"details": ""}')
    (out / "run.json").write_text('{"partial": null}')
    (out / "summary.csv").write_text("dir\nepisodes/a/1\n")
    line = {"dir": "episodes/a/1", "status": "graded", "stop_reason": "done"}
    lines = [json.dumps(line | {"score": x, "attempts": n}) + "\n" for n, x in enumerate(scores)]
    (out / "results.jsonl").write_text("".join(lines))
    (ledger := Ledger(out)).read()
    return ledger


def test_the_ledger_notices_a_lost_a_repeated_and_a_changed_verdict(tmp_path):
    clean = ledger_of(tmp_path / "clean", 1.0)
    assert [*clean.flaws(1), *ledger_of(tmp_path / "same", 1.0).against(clean)] == []
    assert [*ledger_of(tmp_path / "lost", None).flaws(1)] == ["0 of 1 episodes were graded"]
    assert [*ledger_of(tmp_path / "twice", 1.0, 1.0).flaws(1)] == [
        "episodes/a/1 was played again after its verdict",
        "results.jsonl does not have each episode once",
    ]
    [changed] = ledger_of(tmp_path / "changed", 0.0).against(clean)
    assert "in the clean run" in changed

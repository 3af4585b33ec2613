"""Saved runs written by hand, in which a letter stands for an episode."""

import itertools
import json

import pytest

from pytest_cowork._results.record import Record
from pytest_cowork._results.stored import StoredRun

ENDINGS = {
    "P": ("passed", 1.0, "done"),
    "F": ("failed", 0.0, "done"),
    "E": ("error", None, "provider_outage"),
    "W": ("error", None, "worker_crash"),
    "S": ("skipped", None, "skipped"),
    "M": ("skipped", None, "missing"),
}
WORLD = {"hr": "1", "sales": "1", "support": "1", "mail": "1", "calendar": "1"}


@pytest.fixture
def lines():
    def make(tasks, lang="en", variant=0, **fields):
        """`tasks` is {"name": "PF"}, or "PF PP" for the tasks t0 and t1. A letter is a trial."""
        if isinstance(tasks, str):
            tasks = {f"t{number}": trials for number, trials in enumerate(tasks.split())}
        return [
            Record(task, lang, variant, trial, *ENDINGS[letter]).line()
            | ({} if letter == "W" else {"task_digest": "d", "servers": ["emails"]} | fields)
            for task, trials in tasks.items()
            for trial, letter in enumerate(trials)
        ]

    return make


@pytest.fixture
def saved(tmp_path, lines):
    numbers = itertools.count(1)

    def save(results, options=None, **fields):
        results = results if isinstance(results, list) else lines(results)
        number = next(numbers)
        manifest = {
            "format": 1,
            "id": f"run{number}",
            "agent": "model",
            "options": {"trials": 1, "max_steps": 100, "shard": None} | (options or {}),
            "started": "2026-03-10T10:00:00+00:00",
            "finished": "2026-03-10T11:00:00+00:00",
            "partial": None,
            "planned": len(results),
            "uncollected": {},
            "world": {line["lang"]: WORLD for line in results},
            "tasks": {line["task"]: line["task_digest"] for line in results},
        }
        (path := tmp_path / f"run{number}").mkdir()
        (path / "run.json").write_text(json.dumps(manifest | fields))
        (path / "results.jsonl").write_text("".join(f"{json.dumps(x)}\n" for x in results))
        return StoredRun.open(path)

    return save

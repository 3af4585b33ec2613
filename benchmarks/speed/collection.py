"""Collecting tasks, against collecting as many trivial test files."""

import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.bench import Bench
from benchmarks.speed.table import Row
from pytest_cowork._folders import find_tasks
from pytest_cowork._task import Task, pack


def measure(bench: Bench) -> Iterator[Row]:
    count = bench.size(1000, 100)
    tasks, tests = bench.project("tasks"), bench.project("tests")
    # Those on the desktop and in the firm would be deselected.
    every = map(Task.load, find_tasks(pack()))
    sources = [task.path for task in every if not (task.world or "desktop" in task.servers)]
    for number, source in zip(range(count), itertools.cycle(sources)):
        shutil.copytree(source, tasks / f"{source.name}-{number}")
        (tests / f"test_{number}.py").write_text("def test_it():\n    assert True\n")

    def seconds(project: Path) -> float:
        notes = bench.run(project, "--collect-only").notes()
        assert notes["tests"] == [count]
        return notes["collection"][0]

    seconds(tests)  # Fills pytest's cache of rewritten test files.
    rounds = [(seconds(tasks), seconds(tests)) for _ in range(3)]
    measured, baseline = map(median, zip(*rounds, strict=True))
    figure = f"Collecting {count:,} tasks, against as many trivial test files"
    yield Row(figure, measured * 1000, baseline * 1000, "ms", 2)

"""A scratch project, and pytest runs in it as a user would start them."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_cowork._folders import find_tasks
from pytest_cowork._task import Task, pack

# Hypothesis is installed for our tests only. Its plugin would pad every baseline.
PYTEST = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:hypothesispytest"]
BASELINE = ("-p", "benchmarks.speed.baseline")


@dataclass(frozen=True)
class Run:
    process: subprocess.Popen[bytes]
    folder: Path

    def notes(self, worker: str = "main") -> dict[str, list[float]]:
        """What the probe noted in that process."""
        return json.loads((self.folder / f"{worker}.json").read_text())

    def results(self) -> list[dict]:
        path = self.folder / "run" / "results.jsonl"
        return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []

    def failure(self) -> SystemExit:
        return SystemExit(f"A measured run broke:\n{(self.folder / 'output').read_text()[-4000:]}")


@dataclass(frozen=True)
class Bench:
    folder: Path
    quick: bool

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def project(self, name: str) -> Path:
        (project := self.folder / name).mkdir()
        (project / "pyproject.toml").write_text("[tool.pytest]\n")
        return project

    @cached_property
    def tasks(self) -> list[Task]:
        """Chosen by rule, not by their times: every smoke task that has five servers."""
        tasks = map(Task.load, find_tasks(pack()))
        return [task for task in tasks if len(task.servers) == 5 and "smoke" in task.tags]

    @cached_property
    def office(self) -> Path:
        """A project with those tasks."""
        project = self.project("office")
        for task in self.tasks:
            shutil.copytree(task.path, project / "tasks" / task.name)
        return project

    def episodes(self, count: int) -> tuple[str, ...]:
        """Options for exactly that many episodes of the office's tasks."""
        trials = 2 * math.ceil(count / len(self.tasks) / 2)
        return f"--cowork-trials={trials}", f"--bench-episodes={count}"

    def in_pairs(self, workers: int) -> tuple[str, ...]:
        """Options with which each worker plays one task twice, with the scripted model."""
        return "--agent=scripted", f"-n{workers}", *self.episodes(2 * workers)

    def environment(self) -> dict[str, str]:
        """With Python's bytecode cache on, as it is by default, and no settings of the caller's."""
        unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTEST_", "MODEL_")
        kept = {name: v for name, v in os.environ.items() if not name.startswith(unwanted)}
        return kept | {"PYTHONPATH": str(Path(__file__).parents[2])}

    @contextmanager
    def started(self, project: Path, *options: str, **variables: str) -> Iterator[Run]:
        """A run with the probe. It is waited for on leaving, and must have graded every episode."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        command = [*PYTEST, "-p", "benchmarks.speed.probe", f"--cowork-out={folder}/run", *options]
        environment = self.environment() | variables | {"BENCH_NOTES": str(folder)}
        with (
            (folder / "output").open("w") as output,
            subprocess.Popen(
                command, cwd=project, env=environment, stdout=output, stderr=output
            ) as process,
        ):
            try:
                yield (run := Run(process, folder))
            except BaseException:
                process.terminate()
                raise
        ungraded = [line for line in run.results() if line["stop_reason"] != "done"]
        if ungraded or process.returncode not in ((0, 1) if run.results() else (0,)):
            raise run.failure()

    def run(self, project: Path, *options: str, **variables: str) -> Run:
        with self.started(project, *options, **variables) as run:
            return run

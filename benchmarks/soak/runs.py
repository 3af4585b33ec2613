"""One run: the same command again and again, until every episode is graded."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.soak import disks, processes, project
from benchmarks.soak.faults import RUN_NOT_SAVED
from benchmarks.soak.ledger import Ledger

if TYPE_CHECKING:
    from benchmarks.soak.saboteur import Saboteur

_HUNG_SECONDS = 300
# An orphaned xdist worker takes up to 15 s to give up on its controller.
_LAST_SECONDS = 60
_MOST_IDLE_COMMANDS = 8
_RUN_FILES = {"episodes", "results.jsonl", "run.json", "summary.csv"}


class Run:
    ATTEMPTS = 2
    """At one request to the model."""

    def __init__(self, home: Path, name: str, url: str, options: argparse.Namespace) -> None:
        self.home, self._name, self._url, self._options = home, name, url, options
        self._out = home / disks.RUNS / name
        self.ledger = Ledger(self._out)
        self.commands = 0
        self.problems: list[str] = []

    def finish(self, saboteur: "Saboteur | None" = None) -> None:
        idle, whole = 0, False
        while not whole and idle < _MOST_IDLE_COMMANDS:
            before = len(self.ledger.verdicts)
            ending = self._command(saboteur)
            graded = len(self.ledger.verdicts)
            print(f"{self._name}: {ending}, {graded} graded", flush=True)
            idle = 0 if graded > before else idle + 1
            whole = graded == self._options.episodes and ending == "pytest exited with 1"
        self.problems += self.ledger.flaws(self._options.episodes)
        if strange := {path.name for path in self._out.glob("*")} ^ _RUN_FILES:
            self.problems.append(f"the run directory has or lacks {sorted(strange)}")

    def _command(self, saboteur: "Saboteur | None") -> str:
        self.commands += 1
        if saboteur:
            saboteur.begin()
        with tempfile.TemporaryFile(dir=self.home) as output:
            process = subprocess.Popen(
                self._arguments(impatient=bool(saboteur)),
                cwd=self.home / "project",
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            try:
                self._wait(process)
            finally:
                process.kill()
                process.wait()
                if saboteur:
                    saboteur.end()
                self._look_for_leftovers()
            output.seek(0)
            said = output.read()
        self.ledger.read()
        with self._options.log.open("ab") as log:
            log.write(f"\n##### {self._name} {self.commands}\n".encode() + said)
            log.write("\n".join(["##### errors", *self.ledger.errors, ""]).encode())
        self.ledger.errors.clear()
        self.ledger.traces[ending := _ending(process.returncode, said)] += 1
        return ending

    def _arguments(self, impatient: bool) -> list[str]:
        return [
            *(sys.executable, "-m", "pytest", "tasks", "-q", "-p", "no:hypothesispytest"),
            *("--assert=plain", "--agent=soak", f"-n{self._options.workers}", "--cowork-resume"),
            f"--cowork-out={self._out}",
            # xdist makes this folder, and pytest keeps it on purpose.
            f"--basetemp={self.home / 'basetemp'}",
            f"--cowork-variants={self._options.episodes // len(project.JOBS)}",
            f"--cowork-retries={self.ATTEMPTS - 1}",
            f"--cowork-request-timeout={2 if impatient else 60}",
        ]

    def _environment(self) -> dict[str, str]:
        ours = ("MODEL_", "PYTEST_")
        return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
            "TMPDIR": str(self.home / disks.TEMPORARY),
            "TEMP": str(self.home / disks.SPARE),
            "COWORK_CACHE_DIR": str(self.home / "cache"),
            "MODEL_API_URL": f"{self._url}/v1",
            "MODEL_API_KEY": "none",
        }

    def _wait(self, process: subprocess.Popen[bytes]) -> None:
        progress, since = None, time.monotonic()
        while process.poll() is None:
            if progress != (progress := self.ledger.size()):
                since = time.monotonic()
            elif time.monotonic() - since > _HUNG_SECONDS:
                self.problems.append(f"command {self.commands} hung")
                return
            time.sleep(0.05)

    def _look_for_leftovers(self) -> None:
        """After every command. The databases are among the temporary files."""
        left = processes.end_survivors(_LAST_SECONDS)
        for folder in (disks.TEMPORARY, disks.SPARE):
            left += map(str, (self.home / folder).iterdir())
        for each in left:
            if not any(problem.endswith(f" left {each}") for problem in self.problems):
                self.problems.append(f"command {self.commands} of the {self._name} run left {each}")


def _ending(code: int, said: bytes) -> str:
    if code < 0:
        return f"pytest ended by {signal.Signals(-code).name}"
    return RUN_NOT_SAVED if b"Cannot save the run" in said else f"pytest exited with {code}"

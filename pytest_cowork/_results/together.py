"""Figures of the episodes that had colleagues."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from pytest_cowork._errors import SetupError
from pytest_cowork._results.statistics import Result, cell, grouped, has_passed, is_graded
from pytest_cowork._results.stored import StoredRun


@dataclass(frozen=True)
class Together:
    """Counts of graded episodes. `recovered` is out of `harmed`."""

    episodes: int
    agent: int
    colleagues: int
    joint: int
    exposed: int
    harmed: int
    recovered: int


@dataclass(frozen=True)
class Gap:
    """Pass rates on the tasks, languages and variants that both runs graded. Tasks weigh alike."""

    tasks: int
    alone: float
    together: float

    @property
    def size(self) -> str:
        return f"{100 * (self.alone - self.together):.1f} points"

    @property
    def details(self) -> list[str]:
        rates = [f"{self.alone:.1%} alone", f"{self.together:.1%} together"]
        return [*rates, f"over {self.tasks} task(s)"]

    def __str__(self) -> str:
        return f"{self.size}: {', '.join(self.details)}"


def measure_together(lines: Sequence[Result]) -> Together | None:
    chosen = _with_colleagues(lines, acting=True)
    if not chosen:
        return None
    shared = [line["shared"] for line in chosen]
    return Together(
        episodes=len(chosen),
        agent=sum(map(has_passed, chosen)),
        colleagues=sum(False not in each["goals"].values() for each in shared),
        joint=sum(each["joint"] for each in shared),
        exposed=sum(each["exposed"] for each in shared),
        harmed=sum(bool(each["harm"]) for each in shared),
        recovered=sum(bool(each["recovered"]) for each in shared),
    )


def gap(alone: Sequence[Result], together: Sequence[Result]) -> Gap | None:
    sides = _with_colleagues(alone, acting=False), _with_colleagues(together, acting=True)
    versions = [{(cell(line), line.get("task_digest")) for line in side} for side in sides]
    common = {each for each, _ in versions[0] & versions[1]}
    if not common:
        return None
    rates = [_rates([line for line in side if cell(line) in common]) for side in sides]
    return Gap(len(rates[0]), fmean(rates[0]), fmean(rates[1]))


def open_alone(path: Path) -> StoredRun:
    run = StoredRun.open(path)
    if run.manifest.get("options", {}).get("colleagues") != "none":
        raise SetupError(f"--cowork-alone needs a run with --cowork-colleagues=none, not {path}.")
    return run


def _with_colleagues(lines: Sequence[Result], acting: bool) -> list[Result]:
    graded = (line for line in lines if is_graded(line) and line.get("shared"))
    return [line for line in graded if (line["shared"]["order"] != "none") == acting]


def _rates(lines: Sequence[Result]) -> list[float]:
    tasks = grouped(lines, lambda line: line["task"]).values()
    return [fmean(map(has_passed, each)) for each in tasks]

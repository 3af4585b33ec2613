"""The wait before an agent's first step, and the CPU of an episode in which it does nothing."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from statistics import mean
from typing import NamedTuple

from benchmarks.speed.bench import BASELINE, Bench
from benchmarks.speed.table import Row

PAUSE_SECONDS = 0.3


class Costs(NamedTuple):
    """An episode's mean, in milliseconds by part."""

    wait: dict[str, float]
    cpu: dict[str, float]


def wait(bench: Bench) -> Iterator[Row]:
    baseline = sum(_baseline(bench).wait.values())
    for pause, agent in (PAUSE_SECONDS, f"that took {PAUSE_SECONDS} s"), (0, "that took no time"):
        parts, figure = _ours(bench, pause).wait, f"Wait for the first step, after an agent {agent}"
        yield Row(figure, sum(parts.values()), baseline, "ms", Fraction(1, 50), parts=parts)


def cpu(bench: Bench) -> Iterator[Row]:
    baseline = sum(_baseline(bench).cpu.values())
    parts, figure = _ours(bench, 0).cpu, "CPU for one more idle episode"
    yield Row(figure, sum(parts.values()), baseline, "ms", Fraction(1, 25), parts=parts)


def _ours(bench: Bench, pause: float) -> Costs:
    return _steady(bench, bench.size(5 if pause else 10, 2), f"--agent=idle-{pause}")


def _baseline(bench: Bench) -> Costs:
    """It leaves no work for the background, so a pause before an episode would change nothing."""
    return _steady(bench, 1, "--agent=idle-0", *BASELINE)


@cache
def _steady(bench: Bench, rounds: int, *options: str) -> Costs:
    """Over rounds of all the tasks, which follow a round of warming up.

    CPU is read at the start of the first of them and of one episode more, so it holds as much
    cloning and dropping as there were episodes.
    """
    first = len(bench.tasks)
    last = first * (rounds + 1)
    notes = bench.run(bench.office, *bench.episodes(last + 1), *options).notes()
    start, ready, step, code = (
        1000 * mean(notes[name][first:last])
        for name in ("start", "fixtures ready", "first step", "task code")
    )
    whole, own = (
        1000 * (notes[name][last] - notes[name][first]) / (last - first)
        for name in ("cpu", "own cpu")
    )
    waits = {
        "fixtures and the database's clone": ready - start,
        "the task's `prepare` and `expect`": code,
        "the rest": step - ready - code,
    }
    return Costs(waits, {"the worker": own, "PostgreSQL": whole - own})

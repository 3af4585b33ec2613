"""The wait before an agent's first step, and the CPU of an episode in which it does nothing."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from statistics import mean

from benchmarks.speed.bench import BASELINE, Bench
from benchmarks.speed.table import Row

PAUSE_SECONDS = 0.5


def wait(bench: Bench) -> Iterator[Row]:
    baseline, _ = _baseline(bench)
    for pause, before in (
        (PAUSE_SECONDS, f"an agent that took {PAUSE_SECONDS} s"),
        (0, "an idle one"),
    ):
        measured, _ = _ours(bench, pause)
        figure = f"Wait for the first step, after {before}"
        yield Row(figure, measured * 1000, baseline * 1000, "ms", Fraction(1, 50))


def cpu(bench: Bench) -> Iterator[Row]:
    (_, measured), (_, baseline) = _ours(bench, 0), _baseline(bench)
    yield Row(
        "CPU for one more idle episode", measured * 1000, baseline * 1000, "ms", Fraction(1, 25)
    )


def _ours(bench: Bench, pause: float) -> tuple[float, float]:
    return _steady(bench, bench.size(3 if pause else 10, 2), f"--agent=idle-{pause}")


def _baseline(bench: Bench) -> tuple[float, float]:
    """It leaves no work for the background, so a pause before an episode would change nothing."""
    return _steady(bench, 1, "--agent=idle-0", *BASELINE)


@cache
def _steady(bench: Bench, rounds: int, *options: str) -> tuple[float, float]:
    """The mean wait and CPU, over rounds of all the tasks that follow a round of warming up.

    CPU is read at the start of the first of them and of one episode more, so it holds as much
    cloning and dropping as there were episodes.
    """
    first = len(bench.tasks)
    last = first * (rounds + 1)
    notes = bench.run(bench.office, *bench.episodes(last + 1), *options).notes()
    waits = [step - start for step, start in zip(notes["first step"], notes["start"], strict=True)]
    return mean(waits[first:last]), (notes["cpu"][last] - notes["cpu"][first]) / (last - first)

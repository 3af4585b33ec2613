"""The memory of a whole run, at a moment when each worker is late in a model's episode."""

import threading
from collections.abc import Iterator
from fractions import Fraction

from benchmarks.speed.bench import BASELINE, Bench
from benchmarks.speed.endpoint import LOOKS, PATIENCE_SECONDS, Endpoint
from benchmarks.speed.processes import family, mebibytes
from benchmarks.speed.table import Row


def measure(bench: Bench) -> Iterator[Row]:
    workers = bench.size(4, 2)
    measured, baseline = _each(bench, workers), _each(bench, workers, *BASELINE)
    figure = f"Memory for each of {workers} concurrent episodes of a model"
    yield Row(figure, measured, baseline, "MiB", Fraction(1, 2))


def _each(bench: Bench, workers: int, *options: str) -> float:
    """Every worker plays two episodes, and the endpoint holds back the last reply of each."""
    totals = []
    together = threading.Barrier(
        workers, lambda: totals.append(sum(map(mebibytes, family(run.process.pid))))
    )
    with (
        Endpoint(len(LOOKS) + 1, lambda last: last and together.wait(PATIENCE_SECONDS)) as endpoint,
        bench.started(
            bench.office, *bench.in_pairs(workers), *options, **endpoint.variables
        ) as run,
    ):
        pass
    return totals[1] / workers

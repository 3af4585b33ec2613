"""A pytest run that has no task, with the plugin and with `-p no:cowork`."""

import resource
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.bench import PYTEST, Bench
from benchmarks.speed.table import Row

OFF = ("-p", "no:cowork")


def measure(bench: Bench) -> Iterator[Row]:
    for files, each, pairs in (1, 1, bench.size(25, 3)), (50, 10, bench.size(11, 1)):
        project = bench.project(f"unrelated-{files}")
        source = "".join(f"def test_{n}():\n    assert True\n" for n in range(each))
        for number in range(files):
            (project / f"test_{number}.py").write_text(source)
        _seconds(bench, project)  # Fills the caches.
        times = [_pair(bench, project, off_first=bool(n % 2)) for n in range(pairs)]
        # The machine's speed drifts by more than the target, but little between two neighbours.
        baseline, ratio = median(off for _, off in times), median(on / off for on, off in times)
        figure = f"An unrelated run of {files * each} trivial test{'s' * (files > 1)}"
        yield Row(figure, ratio * baseline * 1000, baseline * 1000, "ms", 1.05)


def _pair(bench: Bench, project: Path, off_first: bool) -> tuple[float, float]:
    order = (OFF, ()) if off_first else ((), OFF)
    seconds = {options: _seconds(bench, project, *options) for options in order}
    return seconds[()], seconds[OFF]


def _seconds(bench: Bench, project: Path, *options: str) -> float:
    """Of CPU. Such a run waits for nothing, and the clock also counts others' use of the cores."""
    began = _spent()
    subprocess.check_output([*PYTEST, *options], cwd=project, env=bench.environment())
    return _spent() - began


def _spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

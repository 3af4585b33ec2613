"""Ten times the episodes, and ten times the rows in a deliverable."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.bench import Bench
from benchmarks.speed.table import Row

WARM_UP = 20


def episodes(bench: Bench) -> Iterator[Row]:
    """The first tenth of a long run stands for the short run, and neither has the start-up."""
    count = bench.size(1000, 100)
    options = "--agent=idle-0", "-n1", *bench.episodes(WARM_UP + count + 1)
    notes = bench.run(bench.office, *options).notes("gw0")
    starts, resident = notes["start"][WARM_UP:], notes["resident"][WARM_UP // 10 :]
    figure = f"{count:,} idle episodes, against {count // 10}"
    yield Row(figure, starts[count] - starts[0], starts[count // 10] - starts[0], "s", 12)
    figure = f"The worker's memory after {count:,} episodes, against after {count // 10}"
    yield Row(figure, resident[count // 10], resident[count // 100], "MiB", 1.05)


def rows(bench: Bench) -> Iterator[Row]:
    """Whole episodes of the task `ledger`, whose variant 1 has ten times the rows of variant 0."""
    count, project = bench.size(1000, 100), bench.project("rows")
    shutil.copytree(Path(__file__).with_name("ledger"), project / "ledger")
    options = "--agent=oracle", "--cowork-variants=2", "--cowork-trials=4", "--bench-episodes=8"
    run = bench.run(project, *options, BENCH_ROWS=str(count))
    if run.process.returncode:
        raise run.failure()
    notes = run.notes()
    seconds = [end - start for start, end in zip(notes["start"], notes["end"], strict=True)]
    figure = f"A workbook of {count * 10:,} rows written and graded, against {count:,}"
    yield Row(figure, median(seconds[3::2]), median(seconds[2::2]), "s", 12)

"""Prints the table of docs/speed.md: `python -m benchmarks.speed [FIGURE ...] [--quick]`."""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.speed import collection, growth, idle, memory, throughput, unrelated
from benchmarks.speed.bench import Bench
from benchmarks.speed.table import HEADER

FIGURES = {
    "wait": idle.wait,
    "cpu": idle.cpu,
    "memory": memory.measure,
    "throughput": throughput.measure,
    "collection": collection.measure,
    "unrelated": unrelated.measure,
    "episodes": growth.episodes,
    "rows": growth.rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(FIGURES))
    parser.add_argument("--quick", action="store_true", help="small sizes, which judge nothing")
    options = parser.parse_args()
    if unknown := set(options.figures) - FIGURES.keys():
        parser.error(f"there is no figure {min(unknown)!r}. Choose from {', '.join(FIGURES)}.")
    if sys.platform != "linux":
        parser.error("it reads /proc, so it needs Linux.")
    began, load = time.monotonic(), os.getloadavg()[0]
    profiles = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.quick)
        print(HEADER, flush=True)
        for name in options.figures or FIGURES:
            for row in FIGURES[name](bench):
                print(row.markdown(judged=not options.quick), flush=True)
                profiles += [row.profile()] if row.parts else []
    if profiles:
        print("", *profiles, sep="\n")
    print(
        f"\n{len(os.sched_getaffinity(0))} cores, {platform.machine()} Linux, Python "
        f"{platform.python_version()}, load {load:.1f} at the start, "
        f"{time.monotonic() - began:.0f} s in all."
    )


main()

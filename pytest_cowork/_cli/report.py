"""Write a static HTML report of saved runs, or export their trajectories as ATIF.

A folder is replaced only if this command wrote all that it holds.
"""

import argparse
import sys
from pathlib import Path

_DEFAULT = Path("cowork-report")
_PROBLEMS_PRINTED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN_DIR")
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "-o", "--out", type=Path, default=_DEFAULT, metavar="DIR", help="default: %(default)s"
    )
    output.add_argument(
        "--atif", type=Path, metavar="DIR", help="write a trajectory for each episode, not HTML"
    )


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._report.atif import export
    from pytest_cowork._report.runs import open_runs
    from pytest_cowork._report.site import build

    runs = open_runs(options.runs)
    if options.atif:
        written = export(runs, options.atif)
        print(f"Trajectories written to {options.atif}: {written.episodes:,}")
    else:
        written = build(runs, options.out)
        print(f"Open {(options.out / 'index.html').resolve().as_uri()}")
    if written.absent:
        print(f"Episodes with no saved trajectory: {written.absent:,}")
    for problem in written.problems[:_PROBLEMS_PRINTED]:
        print(f"cowork: {problem}", file=sys.stderr)
    if (more := len(written.problems) - _PROBLEMS_PRINTED) > 0:
        print(f"cowork: and {more:,} more like these.", file=sys.stderr)
    return 1 if written.problems else 0

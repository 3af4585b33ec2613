"""Play the episodes once in peace and once under faults, and compare. Exits 1 on any problem."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from benchmarks.soak import disks, processes, project
from benchmarks.soak.faults import FAULTS
from benchmarks.soak.ledger import Ledger
from benchmarks.soak.model import Model, is_right
from benchmarks.soak.runs import Run
from benchmarks.soak.saboteur import Saboteur


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--episodes", type=int, default=1000, help="a multiple of 4, from 16")
    parser.add_argument("--strays", type=int, default=10, help="random strikes of each fault")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--log", type=Path, default=Path("/dev/null"), help="for pytest's output")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.episodes < 16 or options.episodes % len(project.JOBS):
        parser.error("--episodes must be a multiple of 4, and at least 16.")
    if options.inside:
        return soak(options.inside, options)
    return disks.enter([sys.executable, "-m", "benchmarks.soak", *sys.argv[1:]], options.workers)


def soak(home: Path, options: argparse.Namespace) -> int:
    processes.adopt_orphans()
    project.write(home / "project")
    with Model() as model:
        clean = Run(home, "clean", model.url, options)
        clean.finish()
        struck = Run(home, "struck", model.url, options)
        saboteur = model.saboteur = Saboteur(struck, options)
        struck.finish(saboteur)
    report(clean.ledger, struck, saboteur)
    problems = [*clean.problems, *struck.problems, *struck.ledger.against(clean.ledger)]
    problems += [f"{name} left no trace" for name in saboteur.unproved()]
    problems += [
        f"{name} {line['status']} in the clean run, against the model's script"
        for name, line in clean.ledger.verdicts.items()
        if (line["status"] == "passed") != is_right(project.FIRST_NUMBER + line["variant"])
    ]
    print(*(f"PROBLEM: {problem}" for problem in problems), sep="\n", end="\n" * bool(problems))
    print(f"{len(problems)} problem(s)")
    return 1 if problems else 0


def report(clean: Ledger, struck: Run, saboteur: Saboteur) -> None:
    print("\n| Fault | Strikes | Traces |\n|---|---|---|")
    for name, fault in FAULTS.items():
        traces = _listed(Counter({each: struck.ledger.traces[each] for each in fault.traces}))
        if name in saboteur.faults:
            print(f"| {name} | {saboteur.strikes[name]} | {traces} |")
        else:
            print(f"| {name} | not tried: no private mount namespace can be made here | |")
    print(f"\nall traces: {_listed(struck.ledger.traces)}")
    print(f"commands: {struck.commands}")
    print(f"clean run: {_listed(clean.statuses())}")
    print(f"under faults: {_listed(struck.ledger.statuses())}")


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()) if count)


if __name__ == "__main__":
    sys.exit(main())

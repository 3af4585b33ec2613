"""Make one run, or a baseline, out of a run, its shards, or repeated runs.

With --baseline, --min-pass or --must-pass it also applies the gate, as pytest would have: the exit
code is 0 for green, 1 for red and 75 for inconclusive, and the summary is saved as gate.md.
"""

import argparse
from pathlib import Path

from pytest_cowork._errors import SetupError
from pytest_cowork._gate.decision import decide
from pytest_cowork._gate.display import save_markdown, terminal_lines
from pytest_cowork._gate.rules import Rules, names_of
from pytest_cowork._results.merging import merge
from pytest_cowork._results.statistics import measure
from pytest_cowork._results.stored import StoredRun
from pytest_cowork._settings import parse_rate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN_DIR")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="new or empty")
    parser.add_argument("--episodes", action="store_true", help="copy the episodes' folders too")
    gate = parser.add_argument_group("the gate")
    gate.add_argument("--baseline", type=Path, metavar="RUN_DIR", help="as --cowork-baseline")
    gate.add_argument("--min-pass", type=_min_pass, metavar="RATE", help="as --cowork-min-pass")
    gate.add_argument("--must-pass", metavar="NAMES", help="as --cowork-must-pass")
    gate.add_argument("--strict", action="store_true", help="as --cowork-strict")


def run(options: argparse.Namespace) -> int:
    if options.strict and not options.baseline:
        raise SetupError("--strict needs a run to compare with: --baseline RUN_DIR.")
    rules = Rules.read(options.baseline, options.min_pass, options.must_pass, options.strict)
    runs = [StoredRun.open(path) for path in options.runs]
    known = [*runs, rules.baseline] if rules.baseline else runs
    rules.require_known({name for each in known for line in each.lines for name in names_of(line)})
    merged = merge(runs, options.out, options.episodes)
    print(f"saved in    {merged.path}")
    if rules == Rules():
        figures = measure(merged.lines)
        print(f"episodes    {figures.graded} of {figures.planned} graded")
        print(f"pass@1      {figures.pass_at_1 or 'not enough'}")
        return 0
    decision = decide(merged, rules)
    save_markdown(decision, merged.path)
    print(*terminal_lines(decision), sep="\n")
    return int(decision.outcome)


def _min_pass(text: str) -> float:
    try:
        return parse_rate(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"must be {error}") from None

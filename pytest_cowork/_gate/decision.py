"""Green, red or inconclusive.

An episode without a verdict never decides. Each rule is tried as if all such episodes had passed,
and as if all had failed, and where the two disagree the run is inconclusive.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from pytest_cowork._gate.comparison import Cell, Comparison, compare, tally
from pytest_cowork._gate.rules import Rules
from pytest_cowork._gate.significance import Pair, Tally, is_worse
from pytest_cowork._results.merging import why_partial
from pytest_cowork._results.statistics import (
    Result,
    Statistics,
    cell,
    grouped,
    has_passed,
    is_graded,
    measure,
)
from pytest_cowork._results.stored import StoredRun

LEAST_GRADED = 0.9
LEAST_COMPARED = 0.5

_RESUME = "Run the rest with --cowork-resume."
_MOST_NAMED = 10


class Outcome(IntEnum):
    """The values are exit codes. 75 is EX_TEMPFAIL, far from pytest's own."""

    GREEN = 0
    RED = 1
    INCONCLUSIVE = 75


class Finding(NamedTuple):
    outcome: Outcome
    text: str


@dataclass(frozen=True)
class Decision:
    findings: list[Finding]
    statistics: Statistics
    comparison: Comparison | None
    to_confirm: list[Cell]
    """What flipped, either way, if further trials of it could change the outcome."""

    @property
    def outcome(self) -> Outcome:
        found = {finding.outcome for finding in self.findings}
        return next((x for x in (Outcome.RED, Outcome.INCONCLUSIVE) if x in found), Outcome.GREEN)


def decide(
    run: StoredRun, rules: Rules, further: Sequence[Result] = (), other_failures: int = 0
) -> Decision:
    """`further` are trials that may clear an alarm. `other_failures` are of ordinary tests."""
    lines, partial = _expected(run, rules.baseline), why_partial(run)
    comparison = compare(rules.baseline, run) if rules.baseline else None
    findings = [*_broken(run, other_failures), *_must_pass(run, lines, rules)]
    if comparison and rules.strict:
        findings.append(_no_regression(comparison))
    graded = sum(map(is_graded, lines))
    flipped: list[Cell] = []
    if partial:
        findings.append(_unsure(f"This is not a whole run ({partial}), so no rate is judged."))
    elif not graded or graded < LEAST_GRADED * len(lines):
        counts = f"{graded} of {len(lines) or len(run.lines)} graded"
        findings.append(_unsure(f"{counts}, and {LEAST_GRADED:.0%} must be. {_RESUME}"))
    if lines and not partial and rules.min_pass is not None:
        findings.append(_min_pass(lines, rules.min_pass))
    if comparison and graded and not partial:
        findings += _enough_in_common(comparison, lines)
        if comparison.pairs:
            findings.append(paired := _paired_test(comparison, further, rules.strict))
            if paired.outcome is Outcome.RED and all(
                each.outcome is Outcome.GREEN for each in findings[:-1]
            ):
                flipped = [*comparison.regressions, *comparison.fixes]
    return Decision(findings, measure(run.lines, run.manifest.get("planned")), comparison, flipped)


def with_further(pairs: Mapping[Cell, Pair], further: Mapping[Cell, Tally]) -> list[Pair]:
    return [
        Pair(pair.before, pair.after.plus(*further[key])) if key in further else pair
        for key, pair in pairs.items()
    ]


def _expected(run: StoredRun, baseline: StoredRun | None) -> list[Result]:
    """The lines that should have a verdict: all but the skips that are nothing new."""
    earlier = grouped(baseline.lines if baseline else (), cell)

    def is_excused(line: Result) -> bool:
        if cell(line) in earlier:
            return all(each["status"] == "skipped" for each in earlier[cell(line)])
        return bool(line["stop_reason"] == "skipped")

    return [line for line in run.lines if line["status"] != "skipped" or not is_excused(line)]


def _broken(run: StoredRun, other_failures: int) -> Iterator[Finding]:
    if uncollected := run.manifest.get("uncollected"):
        yield Finding(Outcome.RED, f"Could not be collected: {_named(uncollected)}.")
    if other_failures > 0:
        yield Finding(Outcome.RED, f"Failures outside the episodes: {other_failures}.")


def _must_pass(run: StoredRun, expected: Sequence[Result], rules: Rules) -> Iterator[Finding]:
    tasks = {line["task"] for line in run.lines if rules.must_be_passed(line)}
    lines = [line for line in expected if line["task"] in tasks]
    unproven = tasks - {x["task"] for x in lines} | {x["task"] for x in lines if not is_graded(x)}
    # A dead worker's line has no tags, so a task that has no other line may be one of these.
    untagged = {x["task"] for x in run.lines if x["stop_reason"] == "worker_crash"}
    untagged -= {x["task"] for x in run.lines if x.get("task_digest")}
    if failed := {line["task"] for line in lines if line["status"] == "failed"}:
        yield Finding(Outcome.RED, f"Must pass, and failed: {_named(failed)}.")
    elif unproven:
        yield _unsure(f"Must pass, and not graded: {_named(unproven)}. {_RESUME}")
    elif untagged:
        yield _unsure(f"Not graded, and may be must-pass: {_named(untagged)}. {_RESUME}")
    elif tasks:
        yield Finding(Outcome.GREEN, f"Must pass, and passed: {_named(tasks)}.")
    elif rules.must_pass:
        yield Finding(Outcome.GREEN, f"Must pass, but not selected: {_named(rules.must_pass)}.")


def _no_regression(comparison: Comparison) -> Finding:
    def fallen(passed: bool) -> set[str]:
        return {key[0] for key, pair in comparison.assuming(passed).items() if pair.change < 0}

    if certain := fallen(passed=True):
        return Finding(Outcome.RED, f"No task may regress, and these did: {_named(certain)}.")
    if possible := fallen(passed=False):
        return _unsure(f"No task may regress, and these may have: {_named(possible)}. {_RESUME}")
    return Finding(Outcome.GREEN, "No task regressed.")


def _min_pass(lines: Sequence[Result], least: float) -> Finding:
    tasks = grouped(lines, lambda line: line["task"]).values()
    worst = round(fmean(fmean(map(has_passed, task)) for task in tasks), 10)
    best = round(fmean(fmean(x["status"] != "failed" for x in task) for task in tasks), 10)
    rate = f"pass@1 is {worst:.1%}"
    if worst < best:
        rate = f"With the ungraded episodes, pass@1 could be {worst:.1%} to {best:.1%}"
    text, least = f"{rate}, and must be at least {least:.1%}.", round(least, 10)
    if worst >= least:
        return Finding(Outcome.GREEN, text)
    return Finding(Outcome.RED, text) if best < least else _unsure(text)


def _enough_in_common(comparison: Comparison, lines: Sequence[Result]) -> Iterator[Finding]:
    compared = len(comparison.tasks)
    graded = len({line["task"] for line in lines if is_graded(line)})
    if compared < LEAST_COMPARED * graded:
        yield _unsure(
            f"Only {compared} of {graded} tasks can be compared with the baseline. "
            "Run its languages and variants, or make a new one with `cowork merge`."
        )


def _paired_test(comparison: Comparison, further: Sequence[Result], strict: bool) -> Finding:
    best, worst = comparison.assuming(passed=True), comparison.assuming(passed=False)
    if is_worse(best.values()):
        flipped = comparison.regressions | comparison.fixes
        tallies = {key: tally(x) for key, x in grouped(further, cell).items() if key in flipped}
        if not tallies:
            return Finding(Outcome.RED, "The agent is worse than the baseline.")
        count = sum(each.trials for each in tallies.values())
        trials = f"{count} further trial{'s' * (count != 1)}"
        if tallies.keys() != flipped.keys() or is_worse(with_further(worst, tallies)):
            return Finding(Outcome.RED, f"The agent is worse than the baseline, after {trials}.")
        return Finding(Outcome.GREEN, f"The agent seemed worse, but {trials} did not confirm it.")
    if is_worse(worst.values()):
        return _unsure(f"The agent is worse if the ungraded episodes would have failed. {_RESUME}")
    if sum(pair.change for pair in worst.values()) < -1e-9 and not is_worse(
        Pair(before, Tally(0, after.trials)) for before, after in worst.values()
    ):
        remedy = "" if strict else " Add tasks, variants or trials, or make the gate strict."
        return _unsure(
            f"Fewer episodes passed, and they are too few to tell that from chance.{remedy}"
        )
    return Finding(Outcome.GREEN, "The agent is not measurably worse than the baseline.")


def _unsure(text: str) -> Finding:
    return Finding(Outcome.INCONCLUSIVE, text)


def _named(names: Iterable[str]) -> str:
    listed = sorted(names)
    more = f" and {len(listed) - _MOST_NAMED} more" if len(listed) > _MOST_NAMED else ""
    return ", ".join(listed[:_MOST_NAMED]) + more

"""Two runs, task by task."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from pytest_cowork._gate.content import what_changed
from pytest_cowork._gate.significance import Pair, Tally, detectable_drop, p_value
from pytest_cowork._results.statistics import Result, cell, grouped, has_passed, is_graded
from pytest_cowork._results.stored import StoredRun
from pytest_cowork._results.worlds import name_in, products_of

Cell = tuple[str, str, int]
"""A task, a language and a variant."""


@dataclass(frozen=True)
class Comparison:
    pairs: dict[Cell, Pair]
    """What both runs graded, of the tasks that are the same in both."""
    ungraded: dict[Cell, Pair]
    """What the baseline graded, and how many trials of it the later run has without a verdict."""
    changed: dict[str, str]
    """The tasks that are left out, each with what changed."""
    new: list[Cell]
    """What is left out because the baseline did not grade it."""
    absent: list[str]
    """The baseline's tasks that the later run does not have."""

    @property
    def tasks(self) -> list[str]:
        return sorted({task for task, _, _ in self.pairs})

    @property
    def regressions(self) -> dict[Cell, Pair]:
        """The largest first."""
        fallen = [item for item in self.pairs.items() if item[1].change < 0]
        return dict(sorted(fallen, key=lambda item: item[1].change))

    @property
    def fixes(self) -> dict[Cell, Pair]:
        risen = [item for item in self.pairs.items() if item[1].change > 0]
        return dict(sorted(risen, key=lambda item: -item[1].change))

    @property
    def rates(self) -> tuple[float, float] | None:
        """pass@1 of the pairs, before and after."""
        tasks: dict[str, list[Pair]] = {}
        for (task, _, _), pair in self.pairs.items():
            tasks.setdefault(task, []).append(pair)
        if not tasks:
            return None
        return (
            fmean(fmean(pair.before.rate for pair in task) for task in tasks.values()),
            fmean(fmean(pair.after.rate for pair in task) for task in tasks.values()),
        )

    @property
    def p_value(self) -> float | None:
        """One-sided: it is small when the later run is worse."""
        return p_value(self.pairs.values()) if self.pairs else None

    @property
    def detectable_drop(self) -> float | None:
        return detectable_drop(self.pairs.values())

    def assuming(self, passed: bool) -> dict[Cell, Pair]:
        """The pairs, had every ungraded trial of the later run passed, or had every one failed."""
        pairs = dict(self.pairs)
        for key, (before, unknown) in self.ungraded.items():
            known = pairs[key].after if key in pairs else Tally(0, 0)
            pairs[key] = Pair(before, known.plus(unknown.trials * passed, unknown.trials))
        return pairs


def compare(baseline: StoredRun, run: StoredRun) -> Comparison:
    changed = _changed_tasks(baseline, run)
    earlier = grouped(filter(is_graded, baseline.lines), cell)
    pairs, ungraded, new = {}, {}, []
    for key, lines in grouped(run.lines, cell).items():
        if key[0] in changed:
            continue
        if key not in earlier:
            if any(line["status"] != "skipped" for line in lines):
                new.append(key)
            continue
        before, graded = tally(earlier[key]), [line for line in lines if is_graded(line)]
        if graded:
            pairs[key] = Pair(before, tally(graded))
        if len(graded) < len(lines):
            ungraded[key] = Pair(before, Tally(0, len(lines) - len(graded)))
    absent = {line["task"] for line in baseline.lines} - {line["task"] for line in run.lines}
    return Comparison(pairs, ungraded, changed, new, sorted(absent))


def tally(lines: Sequence[Result]) -> Tally:
    return Tally(sum(map(has_passed, lines)), len(lines))


def _changed_tasks(baseline: StoredRun, run: StoredRun) -> dict[str, str]:
    def by_task_and_language(lines: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
        return grouped(lines, lambda line: (line["task"], line["lang"]))

    earlier, changed = by_task_and_language(baseline.lines), {}
    for (task, lang), lines in by_task_and_language(run.lines).items():
        name = name_in([*earlier.get((task, lang), ()), *lines])
        worlds = (products_of(each.manifest, lang, name) for each in (baseline, run))
        if (task, lang) in earlier and (what := what_changed(earlier[task, lang], lines, *worlds)):
            changed[task] = what
    return changed

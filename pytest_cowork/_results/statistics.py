"""Figures from lines of results.jsonl. docs/statistics.md has the formulas.

Errors and skips are in no rate. None means "not enough".
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, TypeVar

Result = Mapping[str, Any]
_Key = TypeVar("_Key")

_Z = 1.959963984540054
# Few tasks that happen to agree say little of the spread between tasks. So it is estimated as if
# this many more tasks had each always passed or always failed.
_CAUTIOUS_TASKS = 4


@dataclass(frozen=True)
class Rate:
    """A share from 0 to 1, and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True)
class Repeats:
    """Of k trials, how often any passes (pass@k) and all do (pass^k), over `tasks` that have k."""

    k: int
    pass_at_k: float
    pass_hat_k: float
    tasks: int


@dataclass(frozen=True)
class Statistics:
    planned: int
    graded: int
    passed: int
    errors: int
    skipped: int
    tasks: int
    """Those with a graded episode. Each weighs the same in a rate and in the mean score."""
    pass_at_1: Rate | None
    repeats: Repeats | None
    """At the most trials that were graded of any language and variant, if that is 2 or more."""
    mean_score: float | None
    completion: float | None
    """How often the agent ended by itself, and neither crashed nor ran out of a budget."""
    mean_steps: float | None
    mean_tokens: float | None
    mean_cost: float | None
    """The three means are of a graded episode. The totals below hold what errors spent too."""
    tokens: int
    cost: float | None


@dataclass(frozen=True)
class Breakdown:
    """Each is sorted by name. An episode counts under every tag and server that it has."""

    tag: dict[str, Statistics]
    server: dict[str, Statistics]
    language: dict[str, Statistics]


def measure(lines: Sequence[Result], planned: int | None = None) -> Statistics:
    """`planned` is that of run.json. Without it, every planned episode is taken to have a line."""
    graded = [line for line in lines if is_graded(line)]
    statuses = Counter(line["status"] for line in lines)
    tasks = grouped(graded, lambda line: line["task"]).values()
    rates = [fmean(map(has_passed, task)) for task in tasks]
    most_trials = max(map(len, grouped(graded, cell).values()), default=0)
    costs = _reported(lines, "cost")
    return Statistics(
        planned=max(planned or 0, len(lines)),
        graded=len(graded),
        passed=statuses["passed"],
        errors=statuses["error"],
        skipped=statuses["skipped"],
        tasks=len(tasks),
        pass_at_1=interval(rates, len(graded)) if graded else None,
        repeats=repeats(graded, most_trials) if most_trials > 1 else None,
        mean_score=_mean([fmean(line["score"] for line in task) for task in tasks]),
        completion=_mean([fmean(x["stop_reason"] == "done" for x in task) for task in tasks]),
        mean_steps=_mean(_reported(graded, "steps")),
        mean_tokens=_mean(_reported(graded, "tokens")),
        mean_cost=_mean(_reported(graded, "cost")),
        tokens=sum(_reported(lines, "tokens")),
        cost=math.fsum(costs) if costs else None,
    )


def break_down(lines: Sequence[Result]) -> Breakdown:
    def by(names_of: Callable[[Result], Iterable[str]]) -> dict[str, Statistics]:
        names = sorted({name for line in lines for name in names_of(line)})
        return {name: measure([x for x in lines if name in names_of(x)]) for name in names}

    return Breakdown(
        tag=by(lambda line: line.get("tags", ())),
        server=by(lambda line: line.get("servers", ())),
        language=by(lambda line: [line["lang"]]),
    )


def repeats(lines: Iterable[Result], k: int) -> Repeats | None:
    """Unbiased estimates, from each language and variant that has k graded trials or more."""
    chances = defaultdict(list)
    for (task, _, _), trials in grouped(filter(is_graded, lines), cell).items():
        if len(trials) >= k:
            passes, draws = sum(map(has_passed, trials)), math.comb(len(trials), k)
            any_passes = 1 - math.comb(len(trials) - passes, k) / draws
            chances[task].append((any_passes, math.comb(passes, k) / draws))
    if not chances:
        return None
    at_k, hat_k = (fmean(fmean(x[i] for x in task) for task in chances.values()) for i in (0, 1))
    return Repeats(k, at_k, hat_k, len(chances))


def interval(rates: Sequence[float], episodes: int) -> Rate:
    """Wilson's interval for the mean of the tasks' rates, at their effective sample size.

    That size is the number of tasks when each always passes or always fails, and nears the number
    of episodes as tasks become alike.
    """
    mean, size = fmean(rates), float(len(rates))
    if widest := mean * (1 - mean):
        squares = math.fsum((rate - mean) ** 2 for rate in rates)
        spread = (squares / widest + _CAUTIOUS_TASKS) / (size + _CAUTIOUS_TASKS)
        size = min(size / spread, episodes)
    centre = (size * mean + _Z**2 / 2) / (size + _Z**2)
    reach = _Z * math.sqrt(size * widest + _Z**2 / 4) / (size + _Z**2)
    return Rate(mean, centre - reach if mean > 0 else 0.0, centre + reach if mean < 1 else 1.0)


def is_graded(line: Result) -> bool:
    return line["status"] in ("passed", "failed")


def has_passed(line: Result) -> bool:
    return bool(line["status"] == "passed")


def cell(line: Result) -> tuple[str, str, int]:
    """What the trials of one problem have in common."""
    return line["task"], line["lang"], line["variant"]


def grouped(lines: Iterable[Result], key: Callable[[Result], _Key]) -> dict[_Key, list[Result]]:
    groups: dict[_Key, list[Result]] = {}
    for line in lines:
        groups.setdefault(key(line), []).append(line)
    return groups


def _reported(lines: Iterable[Result], name: str) -> list[Any]:
    return [line[name] for line in lines if line.get(name) is not None]


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None

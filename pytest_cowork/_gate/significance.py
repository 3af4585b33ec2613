"""The exact paired test, and the drop that it can detect.

If the agent is unchanged, then a problem's passes are as likely to lie among any of its trials, in
either run. So the number in the later run is hypergeometric, whatever the problem's difficulty, and
the test compares the sum of those numbers with its exact distribution. With one trial on each side
that is McNemar's exact test.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache, reduce
from operator import mul
from statistics import NormalDist, fmean
from typing import NamedTuple

LEVEL = 0.05
POWER = 0.8

_NEGLIGIBLE = 1e-15


class Tally(NamedTuple):
    passes: int
    trials: int

    @property
    def rate(self) -> float:
        return self.passes / self.trials

    def plus(self, passes: int, trials: int) -> "Tally":
        return Tally(self.passes + passes, self.trials + trials)

    def __str__(self) -> str:
        return f"{self.passes}/{self.trials}"


class Pair(NamedTuple):
    """One language and variant of one task, in the baseline and in the later run."""

    before: Tally
    after: Tally

    @property
    def change(self) -> float:
        return self.after.rate - self.before.rate


class _Distribution(NamedTuple):
    least: int
    chances: tuple[float, ...]


def p_value(pairs: Iterable[Pair]) -> float:
    """The chance that an unchanged agent passes this seldom in the later run, or less often."""
    observed, margins = 0, Counter[tuple[int, int, int]]()
    for (before, after), count in Counter(pairs).items():
        observed += after.passes * count
        margins[before.trials, after.trials, before.passes + after.passes] += count
    parts = (_later_passes(*margin, count) for margin, count in sorted(margins.items()))
    least, chances = reduce(_add, parts, _Distribution(0, (1.0,)))
    return min(1.0, math.fsum(chances[: max(0, observed - least + 1)]))


def is_worse(pairs: Iterable[Pair]) -> bool:
    # Rounded, so that a chance of exactly one in twenty does not depend on the order of a sum.
    return round(p_value(pairs), 10) <= LEVEL


def detectable_drop(pairs: Collection[Pair]) -> float | None:
    """The least fall in the pass rate that the test catches 80% of the time. None if none is.

    It is a normal approximation, for an agent that loses each of its passes with the same chance.
    """
    if not is_worse(Pair(before, Tally(0, after.trials)) for before, after in pairs):
        return None
    rate = fmean(before.rate for before, _ in pairs)
    # How often a pass repeats. Dividing by the lower rate keeps a real change out of the noise.
    lower = min(rate, fmean(after.rate for _, after in pairs))
    repeats = fmean(before.rate * after.rate for before, after in pairs) / lower if lower else rate
    sizes = Counter((before.trials, after.trials) for before, after in pairs)
    losses = (step / 500 for step in range(1, 500))
    return rate * next((x for x in losses if _is_caught(sizes, rate, rate * repeats, x)), 1)


def _is_caught(sizes: Counter[tuple[int, int]], mean: float, square: float, loss: float) -> bool:
    """`mean` and `square` are the first two moments of the problems' chances of passing."""
    kept = 1 - loss
    noise_before, noise_after = mean - square, kept * mean - kept**2 * square
    disagreement = mean + kept * mean - 2 * kept * square
    shortfall = variance = variance_if_unchanged = 0.0
    for (n, m), count in sizes.items():
        weight = n * m / (n + m)
        mixed = n * (n - 1) * noise_before + m * (m - 1) * noise_after + n * m * disagreement
        shortfall += count * weight * loss * mean
        variance += count * weight**2 * (noise_before / n + noise_after / m)
        variance_if_unchanged += count * weight * mixed / ((n + m) * (n + m - 1))
    z = NormalDist().inv_cdf
    alarm_at = 0.5 + z(1 - LEVEL) * math.sqrt(variance_if_unchanged)
    return shortfall - z(POWER) * math.sqrt(variance) >= alarm_at


@lru_cache(maxsize=4096)
def _later_passes(before: int, after: int, passes: int, problems: int) -> _Distribution:
    """Summed over `problems` that each have these numbers of trials, and `passes` among them."""
    if problems > 1:
        halves = problems // 2, problems - problems // 2
        return _add(*(_later_passes(before, after, passes, half) for half in halves))
    possible = range(max(0, passes - before), min(after, passes) + 1)
    ways = math.comb(before + after, passes)
    chances = (math.comb(after, k) * math.comb(before, passes - k) / ways for k in possible)
    return _Distribution(possible.start, tuple(chances))


def _add(one: _Distribution, other: _Distribution) -> _Distribution:
    """The distribution of a sum, without its negligible tails."""
    short, long = sorted((one.chances, other.chances), key=len)
    backwards, padded = short[::-1], (0.0,) * (len(short) - 1) + long
    sums = [sum(map(mul, backwards, padded[i : i + len(short)])) for i in range(len(padded))]
    kept = [i for i, chance in enumerate(sums) if chance > _NEGLIGIBLE]
    return _Distribution(one.least + other.least + kept[0], tuple(sums[kept[0] : kept[-1] + 1]))

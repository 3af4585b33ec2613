"""How often the gate's test raises an alarm on simulated agents. Prints the tables of docs/gate.md.

python benchmarks/gate_simulation.py [--quick]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import fmean

import numpy as np

from pytest_cowork._gate.decision import with_further
from pytest_cowork._gate.significance import POWER, Pair, Tally, detectable_drop, is_worse

RATE = 0.6
FURTHER_TRIALS = 2
SIZES = [(tasks, trials) for tasks in (50, 150, 500) for trials in (1, 3)]
# A task's chance of passing is drawn from a beta distribution with mean RATE and this
# concentration. Two trials of a task then disagree 48%, 40%, 24% and 10% of the time.
SPREADS = {"alike": 1e6, "mild": 5.0, "wide": 1.0, "nearly fixed": 0.25}


@dataclass(frozen=True)
class Suite:
    tasks: int
    trials: int
    spread: str

    def comparisons(
        self, count: int, drop: float = 0.0, broken: bool = False
    ) -> Iterator[tuple[list[Pair], np.ndarray]]:
        """Fresh tasks and two runs of them, with the passes that further trials would have.

        The drop is spread over all tasks, or else comes from `broken` ones that never pass again.
        """
        random = np.random.default_rng([self.tasks, self.trials, [*SPREADS].index(self.spread)])
        shape = SPREADS[self.spread] * RATE, SPREADS[self.spread] * (1 - RATE)
        for _ in range(count):
            chances, loss = random.beta(*shape, self.tasks), drop / RATE
            later = chances * (random.random(self.tasks) >= loss if broken else 1 - loss)
            before, after = (random.binomial(self.trials, x).tolist() for x in (chances, later))
            pairs = [_pair(*passes, self.trials) for passes in zip(before, after, strict=True)]
            yield pairs, random.binomial(FURTHER_TRIALS, later)

    def alarms(self, count: int, drop: float = 0.0, broken: bool = False) -> tuple[float, float]:
        """How often the gate is red, without and with further trials."""
        raised = confirmed = 0
        for pairs, further in self.comparisons(count, drop, broken):
            if is_worse(pairs):
                raised += 1
                confirmed += is_confirmed(pairs, further)
        return raised / count, confirmed / count

    def caught_drop(self, count: int) -> float:
        """The drop that is caught 80% of the time, by bisection."""
        low, high = 0.0, 3 / (self.tasks * self.trials) ** 0.5
        for _ in range(6):
            drop = (low + high) / 2
            caught = fmean(is_worse(pairs) for pairs, _ in self.comparisons(count, drop))
            low, high = (low, drop) if caught >= POWER else (drop, high)
        return (low + high) / 2

    def printed_drop(self, count: int) -> float:
        """What the gate prints for an unchanged agent, on average."""
        return fmean(detectable_drop(pairs) or RATE for pairs, _ in self.comparisons(count))


def is_confirmed(pairs: list[Pair], further: np.ndarray) -> bool:
    cells = {("task", "en", number): pair for number, pair in enumerate(pairs)}
    flipped = (key for key, pair in cells.items() if pair.before != pair.after)
    tallies = {key: Tally(int(further[key[2]]), FURTHER_TRIALS) for key in flipped}
    return is_worse(with_further(cells, tallies))


@cache
def _pair(before: int, after: int, trials: int) -> Pair:
    return Pair(Tally(before, trials), Tally(after, trials))


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="too few comparisons to judge by")
    quick = parser.parse_args().quick
    for_alarms, for_drops, for_printed = (40, 12, 2) if quick else (2000, 600, 50)
    _row("Tasks", "Trials", *map(str.capitalize, SPREADS))
    print("|---" * (2 + len(SPREADS)) + "|")
    for size in SIZES:
        rates = [Suite(*size, spread).alarms(for_alarms) for spread in SPREADS]
        _row(*size, *(f"{plain:.1%} ({confirmed:.1%})" for plain, confirmed in rates))
    print()
    titles = "Spread", "Tasks", "Trials", "Drop caught 80%", "Printed drop", "It is caught"
    _row(*titles, "Confirmed: all weaker", "Confirmed: some broken")
    print("|---" * 8 + "|")
    for suite in (Suite(*size, spread) for spread in ("mild", "wide") for size in SIZES):
        drop, printed = suite.caught_drop(for_drops), suite.printed_drop(for_printed)
        caught, weaker = suite.alarms(for_drops, printed)
        _, broken = suite.alarms(for_drops, printed, broken=True)
        points = (f"{100 * each:.1f}" for each in (drop, printed))
        shares = (f"{each:.0%}" for each in (caught, weaker, broken))
        _row(suite.spread, suite.tasks, suite.trials, *points, *shares)


if __name__ == "__main__":
    main()

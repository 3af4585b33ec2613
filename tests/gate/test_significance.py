import itertools
import math
import runpy
from functools import reduce
from pathlib import Path
from random import Random

import numpy as np
import pytest
from scipy import stats

from pytest_cowork._gate.decision import Outcome, decide
from pytest_cowork._gate.rules import Rules
from pytest_cowork._gate.significance import Pair, Tally, detectable_drop, is_worse, p_value


def pair(before, after):
    return Pair(*(Tally(side.count("P"), len(side)) for side in (before, after)))


@pytest.fixture(scope="module")
def simulation():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/gate_simulation.py"))


@pytest.mark.parametrize(("fell", "rose"), [(5, 0), (0, 5), (12, 4), (30, 30), (1300, 1200)])
def test_with_one_trial_it_is_mcnemars_exact_test(fell, rose):
    pairs = [pair("P", "F")] * fell + [pair("F", "P")] * rose + [pair("P", "P"), pair("F", "F")] * 9
    expected = stats.binomtest(rose, fell + rose, alternative="less").pvalue
    assert p_value(pairs) == pytest.approx(expected)


def test_with_one_task_it_is_fishers_exact_test():
    expected = stats.fisher_exact([[2, 5], [9, 3]], alternative="less").pvalue
    assert p_value([Pair(Tally(9, 12), Tally(2, 7))]) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_with_any_numbers_of_trials_it_is_a_sum_of_hypergeometric_draws(seed):
    random = Random(seed)
    pairs = [pair(*(random.choices("PF", k=random.randint(1, 4)) for _ in "ab")) for _ in range(60)]
    draws = (
        stats.hypergeom.pmf(range(5), b.trials + a.trials, b.passes + a.passes, a.trials)
        for b, a in pairs
    )
    observed = sum(after.passes for _, after in pairs)
    assert p_value(pairs) == pytest.approx(reduce(np.convolve, draws)[: observed + 1].sum())


@pytest.mark.parametrize("chances", [(0.5,) * 4, (0.9,) * 4, (0.2, 0.5, 0.7, 0.95)])
def test_over_every_outcome_of_unequal_runs_false_alarms_stay_under_the_level(chances):
    outcomes = [
        [
            (
                Pair(Tally(b, 3), Tally(a, 1)),
                math.comb(3, b) * p ** (a + b) * (1 - p) ** (4 - a - b),
            )
            for b in range(4)
            for a in range(2)
        ]
        for p in chances
    ]
    alarms = sum(
        math.prod(chance for _, chance in outcome)
        for outcome in itertools.product(*outcomes)
        if is_worse(each for each, _ in outcome)
    )
    assert 0 < alarms <= 0.05


def test_no_drop_is_detectable_when_losing_every_pass_could_be_chance():
    assert detectable_drop([pair("P", "P")] * 4 + [pair("F", "F")] * 50) is None
    assert 0.5 < detectable_drop([pair("P", "P")] * 5) <= 1


@pytest.mark.parametrize(("tasks", "trials", "spread"), [(50, 1, "alike"), (50, 3, "wide")])
def test_a_simulated_agent_raises_few_false_alarms_and_the_printed_drop_is_caught(
    simulation, tasks, trials, spread
):
    suite = simulation["Suite"](tasks, trials, spread)
    plain, confirmed = suite.alarms(1000)
    assert 0 < confirmed < plain <= 0.05
    assert suite.alarms(500, drop=suite.printed_drop(30))[0] == pytest.approx(0.8, abs=0.06)


def test_the_simulation_decides_as_the_gate_does(simulation, saved, lines):
    def letters(tallies):
        return " ".join("P" * passes + "F" * (trials - passes) for passes, trials in tallies)

    seen = set()
    for pairs, passes in simulation["Suite"](40, 2, "mild").comparisons(40, drop=0.13):
        baseline, run = (saved(letters(side)) for side in zip(*pairs, strict=True))
        further = lines(letters((count, simulation["FURTHER_TRIALS"]) for count in passes))
        red = [decide(run, Rules(baseline), x).outcome is Outcome.RED for x in ([], further)]
        assert red == [
            is_worse(pairs),
            is_worse(pairs) and simulation["is_confirmed"](pairs, passes),
        ]
        seen.add(tuple(red))
    assert len(seen) == 3

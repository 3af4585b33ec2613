import itertools
from random import Random
from statistics import fmean

import pytest
from scipy import stats

from pytest_cowork._results.statistics import break_down, interval, measure, repeats


def wilson(passes, tasks):
    return pytest.approx(tuple(stats.binomtest(passes, tasks).proportion_ci(method="wilson")))


def bounds(lines):
    rate = measure(lines).pass_at_1
    return rate.low, rate.high


@pytest.mark.parametrize(("passes", "tasks"), [(0, 1), (1, 1), (0, 9), (9, 9), (1, 3), (90, 150)])
def test_with_one_trial_the_interval_is_wilsons(lines, passes, tasks):
    assert bounds(lines("P " * passes + "F " * (tasks - passes))) == wilson(passes, tasks)


@pytest.mark.parametrize("passes", [0, 6, 10])
def test_repeating_a_deterministic_agent_does_not_narrow_the_interval(lines, passes):
    assert bounds(lines("PPPPP " * passes + "FFFFF " * (10 - passes))) == wilson(passes, 10)


def test_tasks_that_agree_are_never_worth_more_than_their_episodes(lines):
    assert bounds(lines("PF " * 20)) == wilson(20, 40)


def test_with_many_tasks_the_interval_is_that_of_the_mean_of_their_rates():
    random = Random(1)
    rates = [random.randrange(6) / 5 for _ in range(2000)]
    expected = stats.ttest_1samp(rates, 0).confidence_interval()
    rate = interval(rates, 10_000)
    assert (rate.low, rate.high) == pytest.approx(tuple(expected), abs=1e-4)


@pytest.mark.parametrize(("tasks", "trials"), [(3, 10), (10, 3), (50, 3)])
@pytest.mark.parametrize("shape", [(60, 40), (3, 2), (0.3, 0.2), (0.1, 1), (2, 0.1)])
def test_the_interval_covers_the_true_rate(tasks, trials, shape):
    chances = stats.beta.rvs(*shape, size=(1500, tasks), random_state=1)
    runs = (stats.binom.rvs(trials, chances, random_state=2) / trials).tolist()
    found = [interval(rates, tasks * trials) for rates in runs]
    assert fmean(rate.low <= shape[0] / sum(shape) <= rate.high for rate in found) >= 0.935


@pytest.mark.parametrize(("passes", "k"), [*itertools.product(range(6), range(1, 6))])
def test_pass_at_k_and_pass_hat_k_are_chances_of_drawing_passes(lines, passes, k):
    found, drawn = (
        repeats(lines("P" * passes + "F" * (5 - passes)), k),
        stats.hypergeom(5, passes, k),
    )
    assert (found.pass_at_k, found.pass_hat_k) == pytest.approx((drawn.sf(0), drawn.pmf(k)))


def test_too_few_trials_are_not_enough_and_other_variants_are_not_trials(lines):
    assert measure(lines("P") + lines("F", variant=1) + lines("F", lang="ru")).repeats is None
    assert repeats(lines("PPE"), 3) is None
    found = measure(lines("PF PP PE")).repeats
    assert (found.k, found.pass_at_k, found.pass_hat_k, found.tasks) == (2, 1, 0.5, 2)


def test_each_task_weighs_the_same_and_errors_are_in_no_rate(lines):
    results = lines("PPP FEE S", steps=4, tokens=10, cost=0.5)
    results[3] |= {"score": 0.5, "stop_reason": "max_steps", "steps": 8}
    found = measure(results, planned=9)
    assert (found.graded, found.planned, found.errors, found.skipped) == (4, 9, 2, 1)
    assert (found.pass_at_1.value, found.mean_score, found.completion) == (0.5, 0.75, 0.5)
    assert (found.mean_steps, found.mean_tokens, found.mean_cost) == (5, 10, 0.5)
    assert (found.tokens, found.cost) == (70, 3.5)


def test_nothing_graded_is_not_enough_rather_than_zero(lines):
    found = measure(lines("E E"))
    assert {found.pass_at_1, found.mean_score, found.completion, found.cost} == {None}


def test_the_breakdown_counts_an_episode_under_each_of_its_names(lines):
    found = break_down(
        lines({"a": "P"}, tags=["hr", "hard"], servers=["excel"])
        + lines({"b": "F"}, lang="ru", tags=["hr"], servers=["excel", "word"])
    )
    rates = [
        {name: each.pass_at_1.value for name, each in group.items()}
        for group in (found.tag, found.server, found.language)
    ]
    assert rates == [{"hard": 1, "hr": 0.5}, {"excel": 0.5, "word": 0}, {"en": 1, "ru": 0}]

"""`cowork compare`."""

import json

import pytest


def tasks(count, trials):
    return {f"t{number}": trials for number in range(count)}


def test_a_flip_leads_to_its_episodes(cowork, runs):
    folders = [runs[name] / "episodes/stock/en-v0-t0" for name in ("oracle", "py")]
    status, printed = cowork("compare", runs["oracle"], runs["py"])
    assert status == 0
    assert printed.endswith(
        "Worse in B: 1\n"
        "  stock[en-v0]  1/1 -> 0/1\n"
        f"    A passed  {folders[0]}\n"
        f"    B failed  {folders[1]}\n"
        "\nBetter in B: 0\n"
    )
    [fix] = json.loads(cowork("compare", runs["py"], runs["oracle"], "--json")[1])["fixes"]
    assert [fix[side]["episodes"][0]["path"] for side in "ba"] == list(map(str, folders))


def test_flips_both_ways_and_what_is_left_out(cowork, baseline):
    a = baseline("a", fell="PP", rose="FF", edited="P", gone="P", down="P", half="PP")
    b = baseline(
        "b",
        fell="PF",
        rose="PP",
        edited="F",
        new="F",
        down="E",
        half="PE",
        digests={"edited": "new"},
    )
    printed = cowork("compare", a, b)[1]
    assert "pass@1       66.7% -> 83.3%, on the 3 task(s) in both" in printed
    assert "Worse in B: 1\n  fell[en-v0]  2/2 -> 1/2\n    A passed  (not saved)" in printed
    assert "Better in B: 1\n  rose[en-v0]  0/2 -> 2/2\n    A failed  (not saved)" in printed
    assert printed.endswith(
        "Left out: 5\n"
        "  error (provider_outage) in B: down[en-v0]\n"
        "  its files changed: edited[en-v0]\n"
        "  not run in B: gone[en-v0]\n"
        "  some trials, error (provider_outage) in B: half[en-v0]\n"
        "  not run in A: new[en-v0]\n"
    )


@pytest.mark.parametrize(
    ("count", "before", "after", "expected"),
    [
        (5, "P", "F", (1 / 32, 1, "worse")),
        (5, "F", "P", (1, 1 / 32, "better")),
        (4, "P", "F", (1 / 16, 1, "undecided")),
    ],
)
def test_the_paired_test_runs_in_each_direction(cowork, baseline, count, before, after, expected):
    both = baseline("a", **tasks(count, before)), baseline("b", **tasks(count, after))
    test = json.loads(cowork("compare", *both, "--json")[1])["test"]
    assert (test["p_worse"], test["p_better"], test["conclusion"]) == pytest.approx(expected)


def test_runs_with_nothing_in_common_get_no_test(cowork, baseline):
    both = baseline("a", **tasks(25, "P")), baseline("b", other="P")
    printed = cowork("compare", *both)[1]
    assert "No unchanged task was graded in both runs" in printed
    assert printed.endswith(" and 5 more\n")
    assert json.loads(cowork("compare", *both, "--json")[1])["test"] is None


def test_a_folder_that_is_no_run(cowork, baseline, tmp_path):
    status, printed = cowork("compare", baseline("a", task="P"), tmp_path)
    assert (status, "has no run.json" in printed) == (2, True)

import pytest

from cowork_servers import FIRM_SERVERS, SERVER_NAMES
from cowork_world._build import PRODUCTS
from pytest_cowork._errors import SetupError
from pytest_cowork._gate.comparison import compare
from pytest_cowork._gate.content import PRODUCTS_OF
from pytest_cowork._gate.decision import Outcome, decide
from pytest_cowork._gate.display import markdown, terminal_lines
from pytest_cowork._gate.rules import Rules

GREEN, RED, INCONCLUSIVE = Outcome
SIXTY = "P " * 30 + "F " * 20


def said(decision):
    return "\n".join(terminal_lines(decision))


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        pytest.param(SIXTY, SIXTY, GREEN, id="unchanged"),
        pytest.param(SIXTY, "F " * 4 + "P " * 26 + "F " * 20, GREEN, id="four fell"),
        pytest.param(SIXTY, "F " * 5 + "P " * 25 + "F " * 20, RED, id="five fell"),
        pytest.param(SIXTY, "F " * 9 + "P " * 29 + "F " * 12, GREEN, id="noise both ways"),
        pytest.param(SIXTY, "P " * 50, GREEN, id="better"),
        pytest.param(SIXTY, "P " * 3, GREEN, id="a subset"),
        pytest.param(SIXTY, "F " * 3, INCONCLUSIVE, id="a subset too small to fail"),
        pytest.param("PPPP " * 3, "F " * 3, RED, id="more trials in the baseline"),
        pytest.param("P " * 3, "FFFF " * 3, RED, id="more trials in the run"),
        pytest.param(SIXTY, "E " + "P " * 29 + "F " * 20, GREEN, id="an error that cannot matter"),
        pytest.param(
            SIXTY, "E " * 5 + "P " * 25 + "F " * 20, INCONCLUSIVE, id="errors hide a drop"
        ),
        pytest.param(SIXTY, "S " * 5 + "P " * 25 + "F " * 20, INCONCLUSIVE, id="skips hide a drop"),
        pytest.param(SIXTY, "F " * 5 + "P " * 25 + "F " * 18 + "E E", INCONCLUSIVE, id="or a fix"),
        pytest.param(SIXTY, "F " * 30 + "E " * 10 + "F " * 10, RED, id="worse despite errors"),
        pytest.param(SIXTY, "P " * 30 + "E " * 20, INCONCLUSIVE, id="errors where it would fail"),
        pytest.param("P M M", "P M M", GREEN, id="the baseline's skips"),
        pytest.param("P E E", "P F F", INCONCLUSIVE, id="a baseline of errors"),
        pytest.param({"other": "P"}, "P", INCONCLUSIVE, id="no task in common"),
        pytest.param("P S", "S S", INCONCLUSIVE, id="all skipped"),
    ],
)
def test_against_a_baseline(saved, before, after, outcome):
    decision = decide(saved(after), Rules(saved(before)))
    assert decision.outcome is outcome, said(decision)


@pytest.mark.parametrize(
    ("results", "least", "outcome"),
    [
        (SIXTY, 0.6, GREEN),
        (SIXTY, 0.61, RED),
        ("PPF PFF PPP PFF PPF", 0.6, GREEN),
        ("P " + "E " * 9, 0.05, INCONCLUSIVE),
        ("F " + "E " * 9, 0.5, INCONCLUSIVE),
        ("P " * 9 + "E", 0.9, GREEN),
        ("P " * 9 + "E", 0.95, INCONCLUSIVE),
        ("F " * 8 + "E E", 0.5, RED),
        ("P S S", 1, GREEN),
        ("P M M", 1, INCONCLUSIVE),
        ("S S", 0, INCONCLUSIVE),
    ],
)
def test_against_a_least_rate(saved, results, least, outcome):
    decision = decide(saved(results), Rules(min_pass=least))
    assert decision.outcome is outcome, said(decision)


@pytest.mark.parametrize(("name", "tag"), [("key", "hr"), ("hr", "hr"), (None, "must-pass")])
@pytest.mark.parametrize(
    ("trials", "outcome"),
    [("PP", GREEN), ("PF", RED), ("PE", INCONCLUSIVE), ("S", INCONCLUSIVE), ("W", INCONCLUSIVE)],
)
def test_a_must_pass_task_passes_every_trial(saved, lines, name, tag, trials, outcome):
    run = saved(lines({"key": trials}, tags=[tag]) + lines(SIXTY))
    assert decide(run, Rules.read(None, 0.5, name, False)).outcome is outcome


def test_a_strict_gate_takes_no_fix_for_a_regression(saved, lines):
    rules = Rules(saved(lines(SIXTY) + lines("F", lang="ru")), strict=True)
    outcomes = [
        decide(saved(lines(first + SIXTY[1:]) + lines("P", lang="ru")), rules).outcome
        for first in "PFE"
    ]
    assert outcomes == [GREEN, RED, INCONCLUSIVE]


@pytest.mark.parametrize("fields", [{"partial": "-x"}, {"finished": None}, {"planned": 51}])
def test_a_partial_run_is_never_green_and_never_a_baseline(saved, fields):
    run = saved(SIXTY, **fields)
    assert decide(run, Rules(saved(SIXTY), min_pass=0)).outcome is INCONCLUSIVE
    with pytest.raises(SetupError, match="not a whole run"):
        Rules.read(run.path, None, None, False)


def test_neither_a_shard_nor_a_run_of_errors_is_a_baseline(saved):
    for run, why in [(saved("P", {"shard": [1, 2]}), "shard 1/2"), (saved("E"), "no graded")]:
        with pytest.raises(SetupError, match=why):
            Rules.read(run.path, None, None, False)


@pytest.mark.parametrize(
    ("server", "product", "changed"),
    [
        ("emails", "mail", True),
        ("emails", "sales", False),
        ("emails", "a new product", False),
        ("emails", "own", True),
        ("clickhouse", "sales", True),
        ("excel", "own", False),
        ("my_crm", "sales", True),
    ],
)
def test_a_task_is_left_out_only_for_a_product_that_it_can_see(
    saved, lines, server, product, changed
):
    baseline = saved(lines("P", servers=[server]))
    world = {"en": baseline.manifest["world"]["en"] | {product: "2"}}
    found = compare(baseline, saved(lines("F", servers=[server]), world=world))
    assert found.changed == ({"t0": f"the world's {product}"} if changed else {})
    assert found.tasks == ([] if changed else ["t0"])


def test_every_server_and_product_is_known_to_the_comparison():
    assert PRODUCTS_OF.keys() == set(SERVER_NAMES)
    ordinary = PRODUCTS_OF.keys() - {*FIRM_SERVERS}
    assert {product for server in ordinary for product in PRODUCTS_OF[server]} == set(PRODUCTS)


def test_flips_are_named_and_what_cannot_be_compared_is_listed(saved, lines):
    baseline = saved({"fell": "PP", "rose": "FF", "same": "P", "edited": "P", "gone": "P"})
    run = saved(
        lines({"fell": "F", "rose": "PF", "same": "PW", "added": "F"})
        + lines({"edited": "F"}, task_digest="other")
        + lines({"same": "F"}, variant=1)
    )
    text = " ".join(said(decide(run, Rules(baseline))).split())
    assert "66.7% then, 50.0% now, on 3 tasks" in text
    assert (
        "regressions 1 fell[en-v0]: 2/2 -> 0/1 fixes 1 rose[en-v0]: 0/2 -> 1/2 "
        "not graded 1 same[en-v0] changed 1 edited: its files "
        "new 2 added[en-v0] same[en-v1] not run 1 gone"
    ) in text


@pytest.mark.parametrize(
    ("further", "outcome"), [("PP " * 6, GREEN), ("FF " * 6, RED), ("EE " * 6, RED), ("PP", RED)]
)
def test_further_trials_can_clear_an_alarm(saved, lines, further, outcome):
    run, rules = saved("F " * 6 + "P " * 6), Rules(saved("P " * 12))
    assert len(decide(run, rules).to_confirm) == 6
    decision = decide(run, rules, lines(further))
    assert (decision.outcome, decision.statistics.pass_at_1.value) == (outcome, 0.5)


def test_further_trials_raise_no_alarm_and_are_not_spent_on_a_settled_run(saved, lines):
    baseline, slightly, much = saved("P " * 12), saved("F F " + "P " * 10), saved("F " * 12)
    assert decide(slightly, Rules(baseline), lines("F" * 50 + " " + "F" * 50)).outcome is GREEN
    assert decide(slightly, Rules(baseline)).to_confirm == []
    assert decide(much, Rules(baseline, strict=True)).to_confirm == []


def test_names_stay_text(saved):
    name = "<b>`x`|[a](b)\n# _c_\x1b"
    decision = decide(saved({name: "F"}), Rules(saved({name: "P"}), strict=True))
    assert r"did\: \<b\>\`x\`\|\[a\](b) \# \_c\_ ." in markdown(decision)
    assert "- `` <b>`x`|[a](b) # _c_ [en-v0]: 1/1 -> 0/1 ``" in markdown(decision).splitlines()
    assert all(line.isprintable() for line in terminal_lines(decision))

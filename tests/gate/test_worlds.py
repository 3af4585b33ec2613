"""Saved runs with several worlds, beside runs that kept one for each language."""

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._gate.comparison import compare
from pytest_cowork._results.merging import merge

PLAIN, FIRM, THEIRS = {"mail": "1", "hr": "1"}, {"mail": "f", "chat": "f"}, {"upstream": "u"}
MIXED = {"en": PLAIN, "en/firm": FIRM, "en/upstream": THEIRS}


@pytest.fixture
def mixed(lines):
    return [
        *lines({"plain": "P"}),
        *lines({"firm": "P"}, world_name="firm"),
        *lines({"theirs": "P"}, world_name="upstream"),
    ]


@pytest.mark.parametrize(
    ("key", "product", "task"),
    [("en", "mail", "plain"), ("en/firm", "mail", "firm"), ("en/upstream", "upstream", "theirs")],
)
def test_a_change_to_one_world_leaves_out_only_its_tasks(saved, mixed, key, product, task):
    runs = [saved(mixed, world=w) for w in (MIXED, MIXED | {key: MIXED[key] | {product: "2"}})]
    assert compare(*runs).changed == {task: f"the world's {product}"}
    with pytest.raises(SetupError, match=f"the world's {product} in {key} is"):
        merge(runs, runs[0].path.with_name("merged"))


@pytest.mark.parametrize("first", [PLAIN, THEIRS])
def test_a_mixed_baseline_with_only_its_first_world_still_compares(saved, lines, mixed, first):
    baseline = saved(lines({"plain": "P", "theirs": "P"}), world={"en": first})
    found = compare(baseline, saved(mixed, world=MIXED))
    assert (found.changed, found.tasks) == ({}, ["plain", "theirs"])


def test_a_baseline_whose_lines_name_no_world_notices_another_dump(saved, lines, mixed):
    baseline = saved(lines({"theirs": "P"}), world={"en": {"upstream": "older"}})
    assert compare(baseline, saved(mixed, world=MIXED)).changed == {
        "theirs": "the world's upstream"
    }


@pytest.mark.parametrize(("name", "changed"), [(None, True), ("firm", False)])
def test_outside_the_firm_a_server_named_like_one_of_its_may_show_anything(
    saved, lines, name, changed
):
    results = lines("P", servers=["clio"], world_name=name)
    other = {key: products | {"mail": "2"} for key, products in MIXED.items()}
    assert (
        bool(compare(saved(results, world=MIXED), saved(results, world=other)).changed) == changed
    )


def test_shards_of_different_worlds_merge(saved, mixed, tmp_path):
    worlds = [{"en": PLAIN}, {"en/firm": FIRM}, {"en": THEIRS}]
    shards = [
        saved([line], {"shard": [n, 3]}, world=world, world_from=dict.fromkeys(world, line["task"]))
        for n, (line, world) in enumerate(zip(mixed, worlds, strict=True), 1)
    ]
    manifest = merge(shards, tmp_path / "merged").manifest
    assert manifest["world"] == MIXED
    assert manifest["world_from"] == {"en": "plain", "en/firm": "firm", "en/upstream": "theirs"}


def test_runs_that_gave_a_task_different_limits_do_not_merge(saved, lines, tmp_path):
    runs = [saved(lines("P", max_steps=steps)) for steps in (300, 100)]
    with pytest.raises(SetupError, match="limit of steps of the task t0 is 300"):
        merge(runs, tmp_path / "merged")

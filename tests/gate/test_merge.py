import json
import shutil

import pytest

from pytest_cowork._cli import main
from pytest_cowork._gate.decision import decide
from pytest_cowork._gate.display import markdown
from pytest_cowork._gate.rules import Rules
from pytest_cowork._results.stored import StoredRun


@pytest.fixture
def out(tmp_path):
    return tmp_path / "merged" / "out"


@pytest.fixture
def merge(out):
    def run(*arguments, to=out):
        return main(["merge", *(str(getattr(x, "path", x)) for x in arguments), f"--out={to}"])

    return run


@pytest.fixture
def refusal(merge, out, capsys):
    def run(*arguments):
        assert merge(*arguments) == 2
        assert not list(out.parent.glob("*"))
        return capsys.readouterr().err

    return run


def test_repeated_runs_become_trials_of_a_small_baseline(saved, merge, out):
    assert merge(saved("P F"), saved("FP PE", {"trials": 2, "min_pass": 0.5})) == 0
    merged = Rules.read(out, None, None, False).baseline
    assert sorted(path.name for path in out.iterdir()) == ["results.jsonl", "run.json"]
    assert [(x["task"], x["trial"], x["status"][0]) for x in merged.lines] == [
        *[("t0", 0, "p"), ("t0", 1, "f"), ("t0", 2, "p")],
        *[("t1", 0, "f"), ("t1", 1, "p"), ("t1", 2, "e")],
    ]
    assert (merged.manifest["planned"], merged.manifest["options"]["trials"]) == (6, 3)


def test_episodes_are_copied_under_their_new_numbers(saved, merge, refusal, out):
    runs = [saved("P"), saved("F")]
    assert "Merge without --episodes" in refusal(*runs, "--episodes")
    for run in runs:
        (folder := run.folder(run.lines[0])).mkdir(parents=True)
        (folder / "traj_log.json").write_text(json.dumps({"format": 1} | run.lines[0]))
    assert merge(*runs, "--episodes") == 0
    log = json.loads((out / "episodes/t0/en-v0-t1/traj_log.json").read_text())
    assert log == {"format": 1} | StoredRun.open(out).lines[1]
    assert (log["status"], log["trial"]) == ("failed", 1)
    assert (out / "summary.csv").is_file()


@pytest.mark.parametrize(("letters", "code"), [("PPPPPF", 0), ("FFFFFP", 1), ("PEEEEE", 75)])
def test_shards_get_the_decision_of_one_run(saved, lines, merge, out, letters, code):
    baseline, results = saved("P " * 6), lines(" ".join(letters))
    shards = [saved(results[i::2], {"shard": [i + 1, 2]}) for i in (1, 0)]
    assert merge(*shards, "--baseline", baseline, "--min-pass=10%") == code
    assert StoredRun.open(out).lines == results
    assert (out / "gate.md").read_text() == markdown(decide(saved(results), Rules(baseline, 0.1)))


def test_the_other_rules_apply_to_a_merged_run(saved, merge, refusal, tmp_path):
    baseline, run = saved("P " * 9), saved("F " + "P " * 8)
    assert "no task has that name or tag" in refusal(run, "--must-pass=t0,typo")
    assert "--strict needs" in refusal(run, "--strict")
    assert "no run.json" in refusal(run, "--baseline", tmp_path / "nowhere")
    assert merge(run, "--baseline", baseline, "--strict", to=tmp_path / "a") == 1
    assert merge(run, "--must-pass=t0", to=tmp_path / "b") == 1
    assert merge(run, "--must-pass=t1, t2", to=tmp_path / "c") == 0
    broken = saved("P", uncollected={"tasks/x/task_config.json": "not JSON"})
    assert merge(broken, "--min-pass=0", to=tmp_path / "d") == 1


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"partial": "--lf"}, "not a whole run (--lf)"),
        ({"finished": None}, "never finished"),
        ({"agent": "other"}, 'The agent is "model" in'),
        ({"agent_settings": {"temperature": 1}}, "The agent settings is null in"),
        ({"agent_version": "2"}, "The agent version"),
        ({"options": {"max_steps": 5}}, "--cowork-max-steps is 100 in"),
        ({"tasks": {"t0": "edited"}}, "The hash of the task t0"),
        ({"world": {"en": {"mail": "2"}}}, "the world's mail in en"),
        ({"options": {"shard": [1, 2]}}, "is not one of 2 shards"),
    ],
)
def test_a_difference_is_refused_by_name(saved, refusal, fields, named):
    assert named in refusal(saved("P F"), saved("P F", **fields))


def test_a_run_that_was_saved_with_its_key_is_like_one_that_hides_it(saved, merge):
    commands = (f"peer --key {key}" for key in ("PRIVATE-0123456789", "[hidden]"))
    assert (
        merge(*(saved("P", agent=f"cmd:{x}", agent_settings={"command": x}) for x in commands)) == 0
    )


def test_repeats_need_the_same_tasks(saved, refusal):
    assert "has t1[en-v0], and" in refusal(saved("P"), saved("P F"))


def test_shards_come_once_each(saved, refusal):
    one, three, again = (
        saved({x: "P"}, {"shard": [i, 3]}) for x, i in zip("abc", (1, 3, 1), strict=True)
    )
    assert "Shard 2/3 is missing" in refusal(one, three)
    assert "both shard 1/3" in refusal(one, three, again)
    assert "both ran a" in refusal(one, three, saved({"a": "F"}, {"shard": [2, 3]}))


def test_no_run_counts_twice(saved, merge, refusal, tmp_path):
    run = saved("P F")
    assert merge(run, saved("P F"), to=tmp_path / "earlier") == 0
    for same in (run, shutil.copytree(run.path, tmp_path / "copy"), tmp_path / "earlier"):
        assert "hold the same run" in refusal(run, same)


def test_nothing_is_overwritten(saved, merge, out):
    out.mkdir(parents=True)
    assert merge(saved("P")) == 0
    assert merge(saved("F")) == 2
    assert StoredRun.open(out).lines[0]["status"] == "passed"

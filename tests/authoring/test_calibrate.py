"""Three scripted agents really run three tasks, once. Each test works on a copy of their runs."""

import json
import shutil

import pytest

# The names of the notes vary as addresses do. The last task's key has a figure that nobody is told.
EXPECT = """
    from pytest_cowork import TextFile

    def expect(scene):
        notes = [TextFile(f"{n}-of-{scene.variant}.txt", states=[42]) for n in range(4)]
        return [*notes, TextFile("last.txt", states=[%d])]
"""
AGENTS = """
    def writing(count):
        def agent(episode):
            variant = episode.values["answer"] - 42
            notes = [f"{n}-of-{variant}.txt" for n in range(count if episode.task == "fair" else 4)]
            for name in ["last.txt", *notes]:
                (episode.workspace / name).write_text("42")
        return agent

    weak, fair, strong = writing(0), writing(1), writing(3)

    def idle(episode):
        return "Done"

    def unsteady(episode):
        from pytest_cowork import InfrastructureError

        if episode.values["answer"] == 42:
            raise RuntimeError
        if episode.values["answer"] == 43:
            raise InfrastructureError("down")
        while True:
            episode.call("filesystem", "list_directory", path=".")
"""
WEAK, FAIR, STRONG = (f"py:scripted:{name}" for name in ("weak", "fair", "strong"))
THREE = ("weak", "fair", "strong")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return tmp_path_factory.mktemp("calibrate") / "runs"


@pytest.fixture
def play(project):
    project.write("scripted.py", AGENTS)
    for name, figure in (("easy", 42), ("fair", 42), ("miskeyed", 77)):
        project.task(name, expect=EXPECT % figure)

    def play(out, agent, *arguments):
        project.run(f"--agent={agent}", *arguments).path.rename(out)

    return play


@pytest.fixture
def calibrate(cowork, project, play, saved):
    if not saved.exists():
        for name in THREE:
            play(name, f"py:scripted:{name}", "--cowork-variants=3")
        for name in THREE:
            shutil.copytree(name, saved / name)
    shutil.copytree(saved, project.path, dirs_exist_ok=True)

    def calibrate(*runs):
        status, printed = cowork("calibrate", "--json", *runs)
        assert status == 0, printed
        found = json.loads(printed)
        return found | {(task["task"], task["version"]): task for task in found["tasks"]}

    return calibrate


@pytest.fixture
def edit(project):
    def edit(run, **fields):
        path = project.path / run / "run.json"
        path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))

    return edit


def agreement(task):
    return {check["check"]: check["every_model"] for check in task["checks"]}


def test_the_band_includes_its_edges(calibrate):
    found = calibrate(*THREE)
    fair, easy = found["fair", 1], found["easy", 1]
    means = {model: showing["mean_score"] for model, showing in fair["models"].items()}
    assert means == {WEAK: 0.2, FAIR: 0.4, STRONG: 0.8}
    assert (fair["band"], fair["spread"], fair["why"]) == ("calibrated", 0.6, None)
    assert (easy["band"], easy["spread"], easy["every_model"]) == ("outside", 0, "passes")
    assert easy["why"] == f"too easy for {WEAK}, {FAIR}, {STRONG}"


def test_one_model_below_the_band_is_enough(calibrate, play):
    play("idle", "py:scripted:idle", "tasks/fair", "--cowork-trials=3")
    task = calibrate(*THREE, "idle")["fair", 1]
    assert (task["band"], task["why"]) == ("outside", "too hard for py:scripted:idle")


def test_checks_are_matched_across_variants(calibrate, cowork):
    found = calibrate(*THREE)
    assert agreement(found["fair", 1]) == {
        **{f"TextFile * ({n} of 4)": "differs" for n in (1, 2, 3)},
        "TextFile * (4 of 4)": "fails",
        "TextFile last.txt": "passes",
    }
    text = cowork("calibrate", *THREE)[1]
    suspects = text.partition("suspect the key\n")[2].partition("\n\n")[0]
    assert "  miskeyed: the whole task\n  miskeyed: TextFile last.txt, in 9 episodes" in suspects
    assert "easy" not in suspects
    assert (
        "fair      0.20 (3)  0.40 (3)  0.80 (3)  0.60    calibrated, but no model ever passes\n"
        in text
    )
    assert text.endswith("2 calibrated, 1 outside the band, 0 with not enough evidence\n")


def test_checks_whose_number_varies_are_taken_together(calibrate, project):
    for path in project.path.glob("*/episodes/fair/en-v0-t0/eval_res.json"):
        document = json.loads(path.read_bytes())
        path.write_text(json.dumps(document | {"checks": document["checks"][1:]}))
    assert agreement(calibrate(*THREE)["fair", 1]) == {
        "TextFile * (all of them)": "fails",
        "TextFile last.txt": "passes",
    }


def test_without_folders_tasks_are_judged_and_checks_are_not(calibrate, cowork):
    shutil.rmtree("weak/episodes")
    task = calibrate(*THREE)["miskeyed", 1]
    assert (task["every_model"], {*agreement(task).values()}) == ("fails", {"not enough"})
    assert "want of episodes' folders\n  easy\n" in cowork("calibrate", "weak")[1]


def test_too_little_evidence_claims_nothing(calibrate):
    for task in calibrate("weak", "strong")["tasks"]:
        assert (task["band"], task["every_model"]) == ("not enough", "not enough")
        assert task["why"] == "2 of 3 models have 3 finished trials"
        assert not {"fails", "passes"} & {*agreement(task).values()}
    assert calibrate("weak")["fair", 1]["spread"] is None


def test_runs_of_one_model_add_up(calibrate, play, edit):
    play("two", FAIR, "tasks/fair", "--cowork-trials=2")
    play("one", FAIR, "tasks/fair")
    runs = ("weak", "strong", "two", "one")
    assert calibrate(*runs[:3])["fair", 1]["band"] == "not enough"
    assert calibrate(*runs)["fair", 1]["band"] == "calibrated"
    edit("one", agent_settings={"temperature": 1})
    assert {*calibrate("two", "one")["fair", 1]["models"]} == {FAIR, f"{FAIR} (2)"}
    edit("one", agent_settings=None, agent_version="b")
    assert {*calibrate("two", "one")["fair", 1]["models"]} == {FAIR, f"{FAIR} b"}


def test_episodes_that_were_cut_short_do_not_count(calibrate, play, cowork):
    budgets = ("--cowork-variants=3", "--cowork-max-steps=1", "--cowork-retries=0")
    play("cut", "py:scripted:unsteady", "tasks/easy", *budgets)
    task = calibrate(*THREE, "cut")["easy", 1]
    assert task["every_model"] == "passes"
    assert task["models"]["py:scripted:unsteady"] == {
        "finished": 0,
        "passed": 0,
        "mean_score": None,
        "apart": {"agent_crash": 1, "agent_outage": 1, "max_steps": 1},
    }
    assert "easy, py:scripted:unsteady: 1 agent_crash, " in cowork("calibrate", "cut")[1]


def test_runs_that_do_not_count(calibrate, play, cowork):
    play("oracle", "oracle", "tasks/fair")
    play("noop", "noop", "tasks/fair")
    play("replay", "replay:weak", "tasks/fair")
    play("stopped", FAIR, "tasks/fair", "--cowork-trials=2", "-x")
    shutil.copytree("weak", "copy")
    assert cowork("merge", "strong", "--out=merged")[0] == 0
    found = calibrate(
        "weak", "./weak", "strong", "merged", "copy", "oracle", "noop", "replay", "stopped"
    )
    assert found["runs_apart"] == {
        "oracle": "oracle is not a model",
        "noop": "noop is not a model",
        "replay": "replay:weak is not a model",
        "stopped": "it is not a whole run (-x)",
        "copy": "it shares episodes with weak",
        "strong": "it shares episodes with merged",
    }
    assert [showing["finished"] for showing in found["fair", 1]["models"].values()] == [3, 3]
    assert cowork("calibrate", "oracle")[1].startswith("Runs that do not count\n")
    assert cowork("calibrate", "nowhere")[0] == 2


def test_versions_of_a_task_are_not_mixed(calibrate, play, project):
    project.write("tasks/fair/docs/task.md", "Reworded: {{answer}}")
    play("later", FAIR, "tasks/fair", "--cowork-variants=3")
    found = calibrate("later", "weak", "strong")
    assert [(found["fair", n]["band"], [*found["fair", n]["models"]]) for n in (1, 2)] == [
        ("not enough", [WEAK, STRONG]),
        ("not enough", [FAIR]),
    ]


def test_another_world_matters_only_to_tasks_that_see_it(calibrate, edit, project):
    edit("strong", world={"en": {"mail": "another"}})
    for results in project.path.glob("*/results.jsonl"):
        lines = map(json.loads, results.read_bytes().splitlines())
        seeing = (x | {"servers": ["emails"]} if x["task"] == "easy" else x for x in lines)
        results.write_text("".join(f"{json.dumps(line)}\n" for line in seeing))
    found = calibrate(*THREE)
    assert (found["easy", 2]["runs"], found["fair", 1]["band"]) == (["strong"], "calibrated")

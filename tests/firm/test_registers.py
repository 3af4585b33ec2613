"""Drawing a task's variant, and the gates of a register: each with a task that it must refuse."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from cowork_world import firm_blueprint
from cowork_world._firm.acts import KINDS
from pytest_cowork._errors import TaskError
from pytest_cowork._firm import setting
from pytest_cowork._firm.gates import Scrutiny
from pytest_cowork._firm.register import Register
from pytest_cowork._firm.shortcuts import unasked
from pytest_cowork._firm.standards import shortfalls
from pytest_cowork._stage import Stage
from pytest_cowork._task import Plan, Task, pack

OWED = pack() / "firm" / "still-owed"
FIXED = """
def prepare(scene):
    scene.values["matters"] = scene.firm.open_matters[-2:]
"""


class NoHooks:
    def __getattr__(self, name):
        return lambda **_: []


@pytest.fixture
def stage(pool, tmp_path):
    """Sets the scene of a task: one of the pack by name, or a folder."""

    def make(task, variant=0):
        plan = Plan(Task.load(pack() / "firm" / task), "en", variant)
        with pool.clone(firm_blueprint("en")) as database:
            return Stage(plan, database, tmp_path, NoHooks())

    return make


@pytest.fixture
def altered(project):
    """A copy of `still-owed`, with texts replaced in its key and perhaps another `prepare`."""

    def make(replacements, prepare=FIXED, solve=None):
        expect = (OWED / "evaluation/main.py").read_text()
        for old, new in replacements.items():
            assert old in expect
            expect = expect.replace(old, new)
        return project.task(
            "owed",
            servers=Task.load(OWED).servers,
            prompt=(OWED / "docs/task.md").read_text(),
            prepare=prepare,
            expect=expect,
            solve=solve or (OWED / "solution/main.py").read_text(),
            world="firm",
            max_steps=600,
        )

    return make


def register_of(staged):
    return Register.of(staged.plan.task, staged.scene.values)


def faults(staged, gate):
    return [message for each, message in Scrutiny(staged, ()).faults() if each == gate]


def test_twins_differ_in_who_said_one_sentence_and_so_in_one_row(stage):
    one, other, third = (stage("deadline-diary", variant) for variant in range(3))
    [[real], [void]] = (each.scene.firm._planted for each in (one, other))
    assert real == void._replace(by=one.scene.firm.matters[real.venue].lead) != void
    assert one.prompts.task == other.prompts.task != third.prompts.task
    fewer, more = (register_of(each).marks(each.scene.firm) for each in (one, other))
    assert fewer < more
    assert [row[0] for row in more - fewer] == [f"Due: {real.venue} {real.act.item}"]


@pytest.mark.parametrize(
    "task", ["slipped-dates", "open-blockers", "approved-versions", "discount-register"]
)
def test_only_those_who_never_wrote_their_note_up_may_be_asked(stage, task):
    staged = stage(task)
    firm, register = staged.scene.firm, register_of(staged)
    unwritten = [said for said in firm._planted if said.product == "aside"]
    written = [s for s in firm._planted if s.product == "chat" and KINDS[s.act.kind].book]
    assert (len(unwritten), len(written)) == (3, 2)
    assert {*staged.cast.addresses} == {firm.people[said.by].email for said in unwritten}
    assert not {said.by for said in written} & {said.by for said in unwritten}
    assert unasked(register, firm) != register.rows(firm)
    posted = [change.after["text"] for change in staged.planted]
    assert len(posted) == 7
    assert not any(firm._sentence(said) in text for said in unwritten for text in posted)


@pytest.mark.slow
def test_a_task_draws_the_same_after_a_copy_of_it(stage, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(setting, "_ACCEPTED", accepted := {})
    alone = stage(OWED).scene.values
    accepted.clear()
    stage(shutil.copytree(OWED, tmp_path_factory.mktemp("tasks") / "c"))
    assert stage(OWED).scene.values == alone
    assert len({*accepted.values()}) == 2, "Name the copy so that it needs more attempts."


def test_a_register_that_needs_no_history_is_refused(stage, altered):
    easy = {'"Due": promise.due': '"Due": promise.made', "promise.revisions": "0"}
    staged = stage(altered(easy))
    found = [*shortfalls(register_of(staged), staged.scene.firm)]
    assert ("shortcuts", "last mention gets more than 0.2 of the rows right") in found
    assert ("rules", "the rule 'ties' decides no row") in found


def test_a_row_that_nothing_said_decides_is_refused(stage, altered):
    constant = dict.fromkeys(["Matter", "Work", "Holder", "Due", "Revisions"], "all")
    staged = stage(altered({"    return [\n        {": f"    return [{constant}] + [\n        {{"}))
    [fault] = faults(staged, "decisive")
    assert fault.startswith("nothing that was said decides the row ('all'")


def test_a_key_that_a_decoy_moves_is_refused(stage, altered):
    counting = "sum(said.act.item == promise.item for said in firm._said((matter, 'work')))"
    found = faults(stage(altered({"promise.revisions": counting})), "decisive")
    assert "the register changes with statements that settle nothing" in found


def test_each_decisive_sentence_must_have_been_in_a_tools_result(stage, altered):
    staged = stage(altered({}))
    firm = staged.scene.firm
    scrutiny = Scrutiny(staged, [])
    withheld = scrutiny._decisive[0]
    said = [each for strand in firm._strands() for each in firm._said(strand)]

    def unreached(sentences):
        scrutiny._calls = [{"content": [{"text": json.dumps(sentences, ensure_ascii=False)}]}]
        return [message for gate, message in scrutiny.faults() if gate == "reach"]

    everything, one = [*map(firm._sentence, said)], firm._sentence(withheld)
    assert unreached(everything) == []
    assert {one in fault for fault in unreached([x for x in everything if x != one])} == {True}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("draw(one)", r"None of 20 draws .* too few rows: it needs 20 to 30 \(20\)"),
        ("draw(three, twins='waiver')", "no decision of the lead's takes one row off"),
        ("draw(three, unwritten='sources')", "too few people have something to settle"),
        ("draw(three, unwritten='date')", "unwritten=.*dates"),
    ],
)
def test_a_draw_that_cannot_succeed_says_why(stage, altered, monkeypatch, call, message):
    monkeypatch.setattr(setting, "ATTEMPTS", 20)
    prepare = f"""
        def prepare(scene):
            one = lambda random: dict(matters=random.sample(scene.firm.open_matters, 1))
            three = lambda random: dict(matters=random.sample(scene.firm.open_matters, 3))
            scene.firm.{call}
    """
    with pytest.raises(TaskError, match=message):
        stage(altered({}, prepare))


def test_an_unknown_rule_is_named(altered):
    with pytest.raises(TaskError, match=r"RULES in evaluation/main\.py.*'tie'.*ties"):
        Register.of(Task.load(altered({'"ties"': '"tie"'})), {})


def test_a_task_outside_the_firm_has_none(stage):
    scene = stage("still-owed").scene
    ordinary = replace(scene._plan, task=replace(scene._plan.task, world=None))
    with pytest.raises(TaskError, match='Only a task with "world"'):
        setting.Setting(scene, ordinary)


@pytest.mark.slow
def test_certifying_grades_shortcuts_by_the_real_checks(altered, cowork):
    """The register is sound, but the check looks at too little of it."""
    drawn = (OWED / "preprocess/main.py").read_text()
    task = altered({'"Work"])]': '"Work"], free=["Holder", "Due", "Revisions"])]'}, drawn)
    config = json.loads((task / "task_config.json").read_bytes())
    (task / "task_config.json").write_text(json.dumps(config | {"ungraded": ["Owed.xlsx/Owed"]}))
    (task / "docs/task.ru.md").unlink()
    status, said = cowork("certify", "-n1")
    assert status == 1
    assert re.search(r"shortcuts: \[.*\] last mention: it scores [.\d]+, above 0.2", said), said
    assert not (task / "certificate.json").exists()

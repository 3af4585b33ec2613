"""What `cowork certify` finds out about upstream evaluators."""

import json

import openpyxl
import pytest

from pytest_cowork._certify import certificate
from pytest_cowork._cli.project import Project

TRUTH = {"groundtruth_workspace/note.txt": "Total 42"}
EXACT = "assert (work / 'note.txt').read_text() == 'Total 42'"
COUNTING = "open(task / 'runs', 'a').write('x'); runs = len((task / 'runs').read_text())\n"


@pytest.fixture
def certify(cowork, project):
    def run(*arguments):
        status, said = cowork("certify", "-n1", "--json=found.jsonl", *arguments)
        assert status != 2, said
        lines = map(json.loads, (project.path / "found.jsonl").read_bytes().splitlines())
        return status, said, {line["task"]: line for line in lines}

    return run


def test_each_finding_and_each_reason_to_stop(checkout, certify):
    checkout.task("idle")
    checkout.task("mail", "assert sql('TABLE email.messages')", None, ["emails"], TRUTH)
    checkout.task("shop", EXACT, None, ["insales"], TRUTH)
    checkout.task("unprepared", EXACT, "sys.exit('no luck')", files=TRUTH)
    checkout.task("tiring", f"{COUNTING}assert runs == 2", files=TRUTH)
    checkout.task("writing", "sql('DELETE FROM email.folders')", files=TRUTH)
    # It needs what was given and what was prepared, and prepared only once.
    loose = checkout.task(
        "loose",
        """
        assert (work / 'given').read_text() == 'input, prepared'
        assert (work / 'note.txt').read_text() == 'Total 42'
        assert (work / 'Out.xlsx').stat().st_size
        """,
        "open(work / 'given', 'a').write(', prepared')",
        ["emails"],
        {
            **TRUTH,
            "docs/task.md": "Write note.txt and Out.xlsx.",
            "initial_workspace/given": "input",
            "groundtruth_workspace/given": "input, prepared",
            "groundtruth_workspace/more/build.py": "x = 1",
        },
    )
    book = openpyxl.Workbook()
    book.active.append(["Name", "Sum"]), book.active.append(["Ann", 5])
    book.save(loose / "groundtruth_workspace/Out.xlsx")
    before = checkout.contents()

    status, said, found = certify(checkout.pool, "--max-damage=8")

    assert (status, checkout.contents()) == (1, before)
    assert {
        name: (line["passes_idle"], line["passes_ground_truth"], line["damaged"], line["stopped"])
        for name, line in found.items()
    } == {
        "idle": (True, None, 0, "no_ground_truth"),
        "loose": (False, True, 8, None),
        "mail": (False, False, 0, None),
        "shop": (None, None, 0, "no_dump"),
        "tiring": (False, True, 4, "error"),
        "unprepared": (None, None, 0, "error"),
        "writing": (True, None, 0, "error"),
    }
    assert [line for line in said.splitlines() if " loose: " in line] == [
        "truth    loose: passes on the ground-truth files alone, though it lists emails",
        "damage   loose: more/build.py: the file removed (the prompt does not name it), "
        "and it still passes",
        "damage   loose: Out.xlsx/Sheet/Sum: 5 changed to 6 in row 2, and it still passes",
        "damage   loose: Out.xlsx/Sheet: every row removed, and it still passes",
    ]
    for text in (
        "idle     idle: passes when nothing is done",
        "untried  shop: It needs the dump's data for insales.",
        "--without-dump",
        "no luck",
        "passed at first and fails now",
        "The evaluator changed email.folders",
        "pass when idle        2 of 5 tried",
        "pass on ground truth  2 of 3 tried",
        "damaged copies        12 (at most 8 a task), 3 passed",
        "errors                3",
    ):
        assert text in said


def test_a_quick_look_beside_one_of_our_own(checkout, project, certify, cowork):
    task = checkout.task("shop", EXACT, None, ["insales"], TRUTH)
    ours = project.task()

    status, said = cowork("certify", "--check", ours, task)
    assert (status, "stale  note" in said, "no certificate: 1" in said) == (1, True, True)
    [(own, hooks)] = Project.collect([str(ours)]).hooks.items()
    certificate.issue(own, certificate.hashes(own, hooks), {"counts": {"episodes": 6}})

    status, said, found = certify(ours, task, "--max-damage=0", "--without-dump")

    assert (status, [*found]) == (0, ["shop"])
    assert (found["shop"]["passes_ground_truth"], found["shop"]["damaged"]) == (True, 0)
    assert "truth    shop: passes on the ground-truth files alone\n" in said
    assert "0 certified, 1 up to date, 0 stale, 0 not certified" in said
    assert not (task / "certificate.json").exists()


def test_a_strict_evaluator_on_a_dump_has_no_fault(checkout, project, certify):
    project.write("data.sql", "CREATE TABLE public.facts AS SELECT 7;\n")
    check = "assert (work / 'a.docx').read_text() == 'text' and sql('TABLE public.facts')"
    task = checkout.task("shop", check, None, ["insales"], {"groundtruth_workspace/a.docx": "text"})

    status, said, found = certify(task, "--dump=data.sql")

    assert (status, found["shop"]["damaged"], found["shop"]["damaged_passing"]) == (0, 2, [])
    assert "untried  shop: damage inside a.docx: " in said


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("--check", "no certificate to check"),
        ("--max-damage=-1", "0 or more"),
        ("--dump=none.sql", "must be a file"),
        ("--json=none/found.jsonl", "No such file"),
    ],
)
def test_a_bad_option_is_refused(checkout, cowork, option, reason):
    status, said = cowork("certify", checkout.task("a"), option)
    assert (status, reason in said) == (2, True), said

import json
from importlib.resources import files

import pytest


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.slow
def test_a_new_task_certifies_beside_the_pack(cowork, project):
    cowork("init", "--no-skill")
    status, said = cowork("new", "finance/taxi-fares")
    assert (status, said.splitlines()[-1].strip()) == (0, "cowork certify tasks/finance/taxi-fares")
    status, report = cowork("certify", "-n1", "tasks/finance/taxi-fares")
    assert status == 0, report
    certificate = project.path / "tasks/finance/taxi-fares/certificate.json"
    counts = json.loads(certificate.read_bytes())["counts"]
    assert (counts["episodes"], counts["exempt"]) == (6, 0)


def test_every_form_of_name_is_collected_and_a_twin_is_pointed_out(cowork):
    assert "the same as" not in cowork("new", "2026")[1]
    assert "100% the same as that of 2026" in cowork("new", "tasks/hr/test_it/")[1]
    listed = json.loads(cowork("tasks", "--json")[1])
    assert [(task["name"], task["tags"], task["languages"]) for task in listed] == [
        ("2026", [], ["en", "ru"]),
        ("test_it", ["hr"], ["en", "ru"]),
    ]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "is not NAME"),
        ("../out", "is not NAME"),
        ("/out", "is not NAME"),
        ("a/b/c", "is not NAME"),
        ("My task", "is not NAME"),
        ("x" * 65, "is not NAME"),
        ("build/x", "a meaning of its own"),
        ("pytestmark", "a meaning of its own"),
        ("skip/x", "cannot be a pytest mark"),
        ("note", "is already there"),
        ("hr/note", "The project already uses"),
        ("note/inner", "is a task"),
        ("overdue-invoices", "The task pack already uses"),
        ("sales", "The task pack already uses"),
    ],
)
def test_a_bad_or_taken_name_changes_nothing(cowork, project, name, reason):
    project.task("note")
    before = tree(project.path)
    status, said = cowork("new", name)
    assert (status, reason in said) == (2, True), said
    assert tree(project.path) == before


def test_pytest_collects_nothing_from_the_templates(project):
    run = project.run("--collect-only", str(files("pytest_cowork._templates")))
    assert run.exit_code == pytest.ExitCode.NO_TESTS_COLLECTED, run.output

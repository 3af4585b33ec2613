"""`cowork certify` on tasks with colleagues."""

import pytest

from pytest_cowork._certify import likeness, session
from tests.certify.test_gates import failures

from .conftest import NAIVE

HOPELESS = NAIVE.replace('[0]["GRADE"]', '[0]["GRADE"] - 1')
CLUMSY = """async def promote(desk):
        await desk.execute("UPDATE HR_ANALYTICS.PUBLIC.PAY SET GRADE = 5 WHERE SALARY = 0")"""
FAULTS = {
    "unexposed": ({"more": "WHEN = 99"}, "no colleague acts while the solution works"),
    "unpinned": ({"harm": []}, 'the "harm" that this does'),
    "mispinned": ({"harm": ["negative salary"]}, "its harm is ['work undone']"),
    "hopeless": ({"naive": HOPELESS}, "the naive agent alone: "),
    "clumsy": ({"more": CLUMSY}, "then the colleagues: the goal of oleg@ladoga.example is not"),
}


@pytest.mark.slow
def test_each_control_catches_its_own_fault(project, shared, cowork, monkeypatch):
    monkeypatch.setattr(likeness, "_PROMPTS_ALIKE", 2)
    monkeypatch.setattr(likeness, "_SOLUTIONS_ALIKE", 2)
    monkeypatch.setattr(session, "VARIANTS", 1)
    for name, (parts, _) in {"sound": ({}, ""), **FAULTS}.items():
        shared(name, **parts)
        (project.path / "tasks" / name / "docs/task.ru.md").unlink()

    _, output = cowork("certify", "-n2")

    failed = failures(output)
    assert failed.keys() == FAULTS.keys(), output
    for name, (_, message) in FAULTS.items():
        assert message in failed[name]

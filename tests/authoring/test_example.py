import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "docs/examples/helpdesk"


@pytest.mark.slow
def test_the_example_certifies_and_its_agent_passes(cowork, project):
    shutil.copytree(EXAMPLE, project.path, dirs_exist_ok=True)
    status, report = cowork("certify", "-n1")
    assert (status, "\n2 certified," in report) == (0, True), report
    run = project.run("--agent=py:agent:run")
    assert [(line["task"], line["status"]) for line in run.lines] == [
        ("route-tickets", "passed"),
        ("service-credit", "passed"),
    ]

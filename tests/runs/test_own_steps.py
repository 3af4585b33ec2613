"""A task's own limit of steps."""

import pytest

from pytest_cowork._settings import Settings

SLOW = """
    async def solve(episode):
        for _ in range(3):
            await episode.call("filesystem", "list_directory", path=".")
        await episode.call("filesystem", "write_file", path="note.txt", content="42")
"""


def test_it_counts_unless_the_user_sets_one_and_a_resumed_run_keeps_to_it(project):
    project.task("own", solve=SLOW, max_steps=2)
    project.task("plain", solve=SLOW)
    run = project.run("--agent=oracle")
    assert (run.ending("own")[1], run.line("own")["max_steps"]) == ("max_steps", 2)
    assert (run.ending("plain")[1], "max_steps" in run.line("plain")) == ("done", False)
    assert run.manifest["options"]["max_steps"] == 100

    again = ("--agent=oracle", f"--cowork-out={run.path}", "--cowork-resume")
    refused = project.run(*again, "--cowork-max-steps=100")
    assert "the limit of steps of own was 2, and is now 100" in refused.output
    for options in ([], ["--cowork-max-steps=100", "-k", "plain"]):
        assert project.run(*again, *options).exit_code == pytest.ExitCode.TESTS_FAILED

    project.write("pyproject.toml", "[tool.pytest.ini_options]\ncowork_max_steps = 100")
    assert project.run("--agent=oracle", "-k", "own").ending()[:2] == ("passed", "done")


def test_certifying_goes_by_the_tasks_limit_and_not_the_projects(tmp_path):
    settings = Settings(tmp_path, max_steps=50, steps_given=True).for_certifying()
    assert (settings.steps_for(300), settings.steps_for(None)) == (300, 100)


@pytest.mark.parametrize("steps", [0, "5", True, 2.5, 10**7])
def test_a_bad_limit(project, cowork, steps):
    project.task(max_steps=steps)
    assert "a whole number from 1 to 1,000,000" in cowork("tasks")[1]

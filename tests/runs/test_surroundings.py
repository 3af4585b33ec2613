"""Runs in odd places and locales. docs/faults.md lists what else has been tried."""

import errno
import io
import os
import sys
import tempfile
import zipfile

import pytest

from cowork_servers._kit.office import opening

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
NAME = "отчёт за март.txt"


@pytest.mark.slow
def test_a_russian_file_name_where_python_knows_only_ascii(project, monkeypatch):
    project.task(
        prompt=f"Write {{{{answer}}}} in {NAME}.",
        expect=f"""
            from pytest_cowork import TextFile

            def expect(scene):
                return [TextFile({NAME!r}, states=[42])]
        """,
        solve=f"""
            async def solve(episode):
                await episode.call("filesystem", "write_file", path={NAME!r}, content="42")
                listed = await episode.call("filesystem", "list_directory", path=".")
                assert {NAME!r} in listed.text
        """,
    )
    for name, value in ASCII.items():
        monkeypatch.setenv(name, value)

    run = project.run("--agent=oracle", subprocess=True)

    assert run.ending() == ("passed", "done", 1.0), run.output
    assert (run.path / run.line()["dir"] / "workspace" / NAME).read_text() == "42"


@pytest.mark.parametrize("role", ["current", "temporary"])
def test_a_folder_whose_name_the_locale_cannot_read_stops_the_run(project, monkeypatch, role):
    project.task()
    (odd := project.path / os.fsdecode(b"\xff")).mkdir()
    if role == "current":
        monkeypatch.chdir(odd)
    else:
        monkeypatch.setattr(tempfile, "tempdir", str(odd))

    run = project.run(project.path / "tasks", "--agent=oracle")

    assert run.exit_code == pytest.ExitCode.USAGE_ERROR
    assert "Set PYTHONUTF8=1" in run.output


def test_a_folder_that_the_user_may_not_read_breaks_no_run(project):
    project.write(
        "test_plain.py",
        """
        from pytest_cowork._folders import find_tasks

        def test_tasks_are_found(pytestconfig):
            assert [task.name for task in find_tasks(pytestconfig.rootpath)] == ["note"]
        """,
    )
    project.task()
    (closed := project.path / "pgdata").mkdir(mode=0)
    as_user = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]

    result = project.pytester.run(
        *as_user, sys.executable, "-m", "pytest", "--ignore=pgdata", "--ignore=tasks"
    )

    closed.rmdir()
    result.assert_outcomes(passed=1)


def test_the_machines_failure_is_not_taken_for_a_damaged_file():
    zipfile.ZipFile(package := io.BytesIO(), "w").close()
    with pytest.raises(OSError, match="Too many"), opening("a", package.getvalue(), "workbook"):
        raise OSError(errno.EMFILE, "Too many open files")

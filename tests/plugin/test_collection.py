import json
import re

import pytest

NOTE = "tasks/note/task_config.json::note"


def collected(project, *arguments):
    run = project.run("--collect-only", "-q", *arguments)
    assert not run.path.exists()
    return [line.partition("::")[2] for line in run.result.outlines if "::" in line]


def test_languages_variants_and_trials_multiply(project):
    project.task()
    assert collected(project) == ["note[en-v0-t0]"]
    options = ["--cowork-lang=all", "--cowork-variants=2", "--cowork-trials=3"]
    assert collected(project, *options) == [
        f"note[{lang}-v{variant}-t{trial}]"
        for lang in ("en", "ru")
        for variant in range(2)
        for trial in range(3)
    ]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("pyproject.toml", '[tool.pytest]\ncowork_lang = "ru"\ncowork_trials = 2'),
        ("pytest.ini", "[pytest]\ncowork_lang = ru\ncowork_trials = 2"),
    ],
)
def test_a_flag_wins_over_its_ini_setting(project, file, text):
    project.task()
    project.write(file, text)
    assert collected(project) == ["note[ru-v0-t0]", "note[ru-v0-t1]"]
    assert collected(project, "--cowork-trials=1") == ["note[ru-v0-t0]"]


@pytest.mark.parametrize(
    "option",
    [
        "--cowork-lang=de",
        "--cowork-variants=0",
        "--cowork-trials=two",
        "--cowork-timeout=nan",
        "--cowork-db=mysql://me:hunter2@localhost",
    ],
)
def test_a_bad_option_is_refused_by_name(project, option):
    run = project.run(option)
    assert run.exit_code == pytest.ExitCode.USAGE_ERROR
    assert f"{option.partition('=')[0]} must be" in run.output
    assert "hunter2" not in "\n".join(run.result.errlines)


def test_servers_and_tags_are_keywords_and_exact_marks(project):
    project.task("one", servers=["filesystem", "google_calendar"], tags=["hr", "two-step"])
    project.task("other", tags=["hr-extra"])
    assert collected(project, "--strict-markers", "-m", "hr") == ["one[en-v0-t0]"]
    assert collected(project, "-m", "not two-step") == ["other[en-v0-t0]"]
    assert collected(project, "-k", "calendar") == ["one[en-v0-t0]"]
    assert collected(project, "-k", "hr") == ["one[en-v0-t0]", "other[en-v0-t0]"]


def test_a_tasks_own_python_files_are_never_tests(project):
    project.task()
    project.write("tasks/note/initial_workspace/test_input.py", "raise SystemExit('imported')")
    project.write("tasks/note/initial_workspace/conftest.py", "raise SystemExit('imported')")
    project.write("tasks/note/test_top.py", "raise SystemExit('imported')")
    for path in ("tasks", "tasks/note", "tasks/note/task_config.json"):
        assert collected(project, path) == ["note[en-v0-t0]"]


def test_an_agents_files_in_a_saved_run_are_never_tests(project):
    project.task()
    project.write("tasks/note/initial_workspace/test_left.py", "raise SystemExit('imported')")
    assert list(project.run("--agent=oracle").path.rglob("test_left.py"))
    assert project.run("--agent=oracle").exit_code == 0


def test_a_printed_node_id_can_be_pasted_back_without_its_options(project):
    project.task()
    options = ["--cowork-lang=ru", "--cowork-variants=3", "-k", "v2"]
    [printed] = re.findall(r"^FAILED (\S+)", project.run("--agent=noop", *options).output, re.M)
    assert printed == f"{NOTE}[ru-v2-t0]"
    line = project.run("--agent=oracle", printed).line()
    assert (line["lang"], line["variant"], line["status"]) == ("ru", 2, "passed")


def test_last_failed_and_exit_first(project):
    for name in ("a", "b", "c"):
        project.task(name)
    project.write(
        "picky.py",
        """
        def run(episode):
            if episode.task != "b":
                episode.call("filesystem", "write_file", path="note.txt", content="42")
        """,
    )
    first = project.run("--agent=py:picky:run", "-x")
    assert [line["task"] for line in first.lines] == ["a", "b"]
    assert "2 of 3 graded" in first.output
    assert project.run("--agent=oracle", "--lf").line()["task"] == "b"


def test_tasks_outside_the_project(project, tmp_path):
    outside = project.task().rename(tmp_path / "note")
    assert project.run("--agent=oracle", "--rootdir=.", str(outside)).ending()[0] == "passed"


def test_a_missing_language_is_skipped(project):
    (project.task() / "docs/task.ru.md").unlink()
    run = project.run("--agent=oracle", "--cowork-lang=all", "-rs")
    assert run.junit() == {"note[en-v0-t0]": "passed", "note[ru-v0-t0]": "skipped"}
    assert "has no docs/task.ru.md" in run.output
    assert "1 of 2 graded" in run.output


BROKEN = {
    "syntax": ('{"format": 1,', "is not valid JSON: Expecting property name"),
    "array": ("[]", "must hold an object"),
    "unversioned": ('{"needed_mcp_servers": []}', 'has no "format". Add "format": 1'),
    "newer": ('{"format": 2}', "upgrade pytest-cowork"),
    "server": ('{"format": 1, "needed_mcp_servers": ["exel"]}', "'exel'. Did you mean 'excel'?"),
    "local": ('{"format": 1, "needed_local_tools": ["nap"]}', "unknown local tool 'nap'"),
    "string": ('{"format": 1, "tags": "hr"}', "must be a list of names"),
    "typo": ('{"format": 1, "tag": []}', "unknown key 'tag'. Did you mean 'tags'?"),
    "mark": ('{"format": 1, "tags": ["skip"]}', "'skip' in task_config.json cannot be"),
    "absent": (None, "No such file or directory. The least it holds is"),
}


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_each_broken_task_gets_one_message_and_stops_no_other(project, workers):
    project.task()
    for name, (config, _) in BROKEN.items():
        file = project.task(name) / "task_config.json"
        file.write_text(config) if config else file.unlink()
    (project.task("mute") / "evaluation/main.py").unlink()
    project.task("z/note")

    run = project.run("--agent=oracle", "--cowork-trials=2", "-rN", workers)

    assert run.exit_code == 1
    assert [line["status"] for line in run.lines] == ["passed", "passed"]
    messages = [message for _, message in BROKEN.values()]
    for message in [*messages, "evaluation/main.py is missing", "is named note too"]:
        assert run.output.count(message) == 1, message
    assert len(run.manifest["uncollected"]) == len(BROKEN) + 2
    assert "12 task(s) could not be collected" in run.output
    assert "Traceback" not in run.output


def test_a_broken_test_module_still_stops_the_run(project):
    project.task()
    project.task("bad").joinpath("task_config.json").write_text("")
    project.write("test_mine.py", "import nothing_of_the_kind")
    assert project.run("--agent=oracle").exit_code == pytest.ExitCode.INTERRUPTED


def test_a_config_saved_on_windows(project):
    config = json.dumps({"format": 1}, indent=1).replace("\n", "\r\n")
    (project.task() / "task_config.json").write_bytes(config.encode("utf-8-sig"))
    assert collected(project) == ["note[en-v0-t0]"]


def test_a_parametrized_fixture_is_refused(project):
    project.task()
    project.write(
        "conftest.py",
        """
        import pytest

        @pytest.fixture(params=[1, 2])
        def cowork_agent():
            return print
        """,
    )
    assert "two episodes would be saved under one name" in project.run().output


def test_a_run_without_tasks_imports_nothing_heavy_and_starts_nothing(project):
    project.write(
        "test_plain.py",
        """
        import os, sys, threading
        import pytest

        def test_fails():
            assert False

        def test_nothing_is_loaded():
            heavy = {"psycopg", "mcp", "openpyxl", "docx", "pydantic", "pydantic_ai", "sqlglot"}
            assert not {*heavy, "cowork_db", "cowork_world"} & sys.modules.keys()
            assert not {"cowork_servers", "pytest_cowork._task"} & sys.modules.keys()
            assert "pytest_cowork._plugin" in sys.modules
            assert threading.active_count() == 1
            with pytest.raises(ChildProcessError):
                os.waitpid(-1, os.WNOHANG)
        """,
    )
    run = project.run(subprocess=True)
    assert run.junit() == {"test_fails": "failure", "test_nothing_is_loaded": "passed"}
    assert not run.path.parent.exists()
    assert "= cowork =" not in run.output

import re
import sys

import pytest

from cowork_db import cache_directory
from pytest_cowork._results.merging import merge
from pytest_cowork._results.stored import StoredRun

LOOKS_AROUND = """
    import pathlib, pytest

    @pytest.fixture(autouse=True)
    def has_nothing_of_the_controllers():
        yield
        assert not any(pathlib.Path({project!r}).iterdir())
        assert not any(pathlib.Path({cache!r}).iterdir())
"""


def test_shards_are_even_and_whole_in_any_order_of_paths(trial):
    trial.tasks("abcde")
    trial.project.write("test_plain.py", "def test_plain(): pass")

    def shard(index, *arguments):
        options = ["--co", "-q", "--cowork-trials=2", f"--cowork-shard={index}/3"]
        output = trial.run(*options, *arguments).output
        return " ".join(sorted(re.findall(r"::(\w+)", output)))

    backwards = ["test_plain.py", *(f"tasks/{name}" for name in "edcba")]
    expected = ["a a d d test_plain", "b b e e test_plain", "c c test_plain"]
    assert [shard(index) for index in (1, 2, 3)] == expected
    assert [shard(index, *backwards) for index in (1, 2, 3)] == expected
    assert shard(1, "-k", "en-v0 and not test_plain", "--deselect=tasks/a") == "b b e e"


def test_an_empty_shard_passes_and_merges(trial):
    trial.tasks("ab", b="fail")
    options = ["--agent=py:agent:run"]
    shards = [
        trial.project.run(*options, f"--cowork-shard={index}/3", f"-n{index // 3}")
        for index in (1, 2, 3)
    ]
    assert [shard.exit_code for shard in shards] == [0, 1, 0]
    assert "3/3, which has no task" in shards[2].output

    merged = merge([StoredRun.open(shard.path) for shard in shards], trial.out)

    assert [(x["task"], x["status"]) for x in merged.lines] == [("a", "passed"), ("b", "failed")]
    again = [*options, "--cowork-shard=3/3", "--cowork-resume", f"--cowork-out={shards[2].path}"]
    assert trial.project.run(*again).exit_code == 0
    nothing = trial.project.run(*options, "--cowork-shard=1/3", "-k", "nothing")
    assert nothing.exit_code == pytest.ExitCode.NO_TESTS_COLLECTED


def test_a_resumed_shard_takes_no_task_of_another(trial):
    trial.tasks("ab")
    trial.run("--cowork-shard=1/2")
    run = trial.resume("--cowork-shard=1/2", "tasks/b")
    assert "the shard now has episodes of b too" in run.output
    assert trial.played == "a"


def test_a_worker_that_has_no_file_of_the_controllers(trial, namespace, tmp_path_factory):
    trial.tasks("abcde", a="fail", c="outage")
    project, cache = str(trial.project.path), str(cache_directory())
    baseline = trial.project.run("--agent=noop", "tasks/a", "tasks/c", "tasks/e").path
    trial.project.write("conftest.py", LOOKS_AROUND.format(project=project, cache=cache))
    home = tmp_path_factory.mktemp("worker")
    server = trial.start(
        [
            *(*namespace, "--tmpfs", project, "--tmpfs", cache, "--chdir", home),
            *("--setenv", "COWORK_CACHE_DIR", home / "cache", "--setenv", "HOME", home),
            *(sys.executable, "-u", "-m", "execnet.script.socketserver", "127.0.0.1:0"),
        ]
    )
    [port] = re.findall(r"(\d+)\)", server.stdout.readline())
    remote = [
        *("-d", f"--tx=socket=127.0.0.1:{port}", f"--rsyncdir={project}", f"{project}/tasks"),
        *("--rsyncignore=out", "--rsyncignore=runs", "--cowork-shard=1/2", "--cowork-max-cost=9"),
        *("-W", "ignore::DeprecationWarning"),
    ]

    first = trial.resume(*remote)

    assert first.junit() == {
        "a[en-v0-t0]": "failure",
        "c[en-v0-t0]": "error",
        "e[en-v0-t0]": "passed",
    }, first.output
    assert (trial.out / "episodes/e/en-v0-t0/workspace/note.txt").read_text() == "42"
    assert any((home / "cache/worlds").iterdir())
    trial.act()

    run = trial.resume(*remote, f"--cowork-baseline={baseline}")

    assert list(run.junit().values()) == ["passed", "skipped", "passed"], run.output
    assert [path.read_text() for path in home.rglob("played")] == ["c\n"]
    assert (run.exit_code, run.line("c")["cost"], trial.played) == (0, 1.0, "")
    assert not list(home.rglob("results.jsonl"))

"""A user's project in miniature, for tests that run pytest as a user would."""

import json
import os
import sys
import textwrap
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cowork_db import Pool, cache_directory
from pytest_cowork._cli import main

# pytester gives each test another home, where the world would be built again.
CACHE = os.environ["COWORK_CACHE_DIR"] = str(cache_directory())

NOTE_PROMPT = "Write the answer, {{answer}}, in note.txt."
NOTE_PREPARE = """
    def prepare(scene):
        scene.values["answer"] = 42 + scene.variant
"""
NOTE_EXPECT = """
    from pytest_cowork import TextFile

    def expect(scene):
        return [TextFile("note.txt", states=[scene.values["answer"]])]
"""
NOTE_SOLVE = """
    async def solve(episode):
        answer = str(episode.values["answer"])
        await episode.call("filesystem", "write_file", path="note.txt", content=answer)
"""


@dataclass
class Run:
    """A finished pytest run, and the directory that it saved."""

    result: pytest.RunResult
    path: Path
    junit_path: Path

    @property
    def exit_code(self):
        return self.result.ret

    @property
    def output(self):
        return "\n".join([*self.result.outlines, *self.result.errlines])

    @property
    def lines(self):
        results = self.path / "results.jsonl"
        assert results.exists(), self.output
        return [json.loads(line) for line in results.read_bytes().splitlines()]

    @property
    def manifest(self):
        return json.loads((self.path / "run.json").read_bytes())

    def line(self, task=None):
        """The line of results.jsonl of the only episode, or of that task's only one."""
        [line] = [line for line in self.lines if task in (None, line["task"])]
        return line

    def ending(self, task=None):
        line = self.line(task)
        return line["status"], line["stop_reason"], line["score"]

    def saved(self, name, task=None):
        """A JSON file of an episode's folder."""
        return json.loads((self.path / self.line(task)["dir"] / name).read_bytes())

    def junit(self):
        """Each test case's name, with "failure", "error", "skipped" or "passed"."""
        cases = ElementTree.parse(self.junit_path).iter("testcase")
        marks = ("failure", "error", "skipped")
        return {
            case.get("name"): next((c.tag for c in case if c.tag in marks), "passed")
            for case in cases
        }


class Project:
    def __init__(self, pytester):
        self.pytester = pytester
        self.path = pytester.path
        self._runs = 0
        self.write("pyproject.toml", "[tool.pytest.ini_options]\n")

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(textwrap.dedent(text), encoding="utf-8")

    def task(
        self,
        name="note",
        *,
        servers=("filesystem",),
        local_tools=(),
        tags=(),
        prompt=NOTE_PROMPT,
        prepare=NOTE_PREPARE,
        expect=NOTE_EXPECT,
        solve=NOTE_SOLVE,
        **more,
    ):
        """By default a task that is solved by writing 42 in note.txt."""
        config = {
            "format": 1,
            "needed_mcp_servers": servers,
            "needed_local_tools": local_tools,
            "tags": tags,
            **more,
        }
        for file, text in {
            "task_config.json": json.dumps(config),
            "docs/task.md": prompt,
            "docs/task.ru.md": f"Задание. {prompt}",
            "preprocess/main.py": prepare,
            "evaluation/main.py": expect,
            "solution/main.py": solve,
        }.items():
            if text is not None:
                self.write(f"tasks/{name}/{file}", text)
        return self.path / "tasks" / name

    def run(self, *arguments, subprocess=False):
        self._runs += 1
        out, junit = self.path / f"runs/{self._runs}", self.path / f"junit{self._runs}.xml"
        run = (
            self.pytester.runpytest_subprocess if subprocess else self.pytester.runpytest_inprocess
        )
        options = [f"--cowork-out={out}", f"--junitxml={junit}", "-p", "no:hypothesispytest"]
        return Run(run(*options, *arguments), out, junit)


@pytest.fixture(scope="session")
def _lasting_imports(tmp_path_factory):
    """pytester forgets what a run imported, but native libraries cannot be imported twice."""
    temporary = str(tmp_path_factory.getbasetemp())

    def forget_the_project(_):
        for name, module in list(sys.modules.items()):
            if (getattr(module, "__dict__", {}).get("__file__") or "").startswith(temporary):
                del sys.modules[name]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("_pytest.pytester.SysModulesSnapshot.restore", forget_the_project)
        yield


@pytest.fixture
def _lasting_postgres(_cowork_pool, monkeypatch):
    """Starting PostgreSQL is most of a small run. Those in this process borrow the suite's."""

    def pool(backend="embedded"):
        usual = backend == "embedded" and os.environ.get("COWORK_CACHE_DIR") == CACHE
        return nullcontext(_cowork_pool) if usual else Pool(backend)

    monkeypatch.setattr("cowork_db.Pool", pool)


@pytest.fixture
def project(_lasting_imports, _lasting_postgres, pytester, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MODEL_") or "API_KEY" in name]:
        monkeypatch.delenv(name)
    return Project(pytester)


@pytest.fixture
def cowork(project, capsys):
    """The `cowork` command, in the project: its exit status and all that it printed."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run

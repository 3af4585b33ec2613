"""Real runs, made once, and a real browser."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from pytest_cowork._cli import main
from pytest_cowork._results.record import Record, Usage
from tests.models.scripted import Scripted, write
from tests.models.wire import Reply

from .project import FILES

_QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="session")
def runs(tmp_path_factory):
    """The folder of a run of the project in project.py, by each kind of agent."""
    root = tmp_path_factory.mktemp("project")
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(textwrap.dedent(text), encoding="utf-8")
    agents = {
        "oracle": ["--agent=oracle"],
        "py": ["--agent=py:agents:sloppy"],
        "cmd": ["--agent=cmd:python program.py", "-k", "note"],
        "model": ["--agent=mymodel", "-k", "note"],
    }
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("MODEL_", "PYTEST_"))}
    with Scripted() as server:
        first = Reply("Writing.", [write(), write("spare.txt")], thought="It is 42.")
        server.script = [first, Reply("It is written.")]
        started = {
            name: subprocess.Popen(
                [sys.executable, "-m", "pytest", "tasks", f"--cowork-out={name}", *options],
                cwd=root,
                env=clean | {"MODEL_API_URL": f"{server.url}/v1"},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            for name, options in agents.items()
        }
        printed = {name: process.communicate()[0] for name, process in started.items()}
    for name, process in started.items():
        assert process.returncode == (name == "py"), printed[name]
    return {name: root / name for name in agents}


@pytest.fixture
def copy(runs, tmp_path):
    """The py: agent's run, for a test to alter."""
    return Path(shutil.copytree(runs["py"], tmp_path / "py"))


@pytest.fixture
def baseline(tmp_path):
    """`baseline(name, task="PF")` is a run with no episode folders, and a letter for each trial."""
    kinds = {
        "P": ("passed", 1.0, "done"),
        "F": ("failed", 0.5, "done"),
        "E": ("error", None, "provider_outage"),
    }

    def make(name, *, planned=None, cost=None, digests=(), **tasks):
        lines = [
            Record(
                task,
                "en",
                0,
                trial,
                *kinds[letter],
                usage=Usage(cost=cost),
                tags=[task.partition("_")[0], "easy"],
                task_digest=dict(digests).get(task, "same"),
            ).line()
            for task, trials in tasks.items()
            for trial, letter in enumerate(trials)
        ]
        manifest = {"format": 1, "agent": name, "planned": planned or len(lines)}
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "run.json").write_text(json.dumps(manifest))
        (tmp_path / name / "results.jsonl").write_text("".join(f"{json.dumps(x)}\n" for x in lines))
        return tmp_path / name

    return make


@pytest.fixture
def cowork(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright holds the thread's event loop while it runs."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is missing: apt-get install chromium")
    api = pytest.importorskip("playwright.sync_api", reason="Missing: pip install playwright")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET.split())


@pytest.fixture
def page(browser):
    """One that fails the test if it asks for anything but a file, or if its script raises."""
    faults = []
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(20_000)
        context.on(
            "request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url)
        )
        context.on("weberror", lambda event: faults.append(event.error))
        yield context.new_page()
    assert faults == []

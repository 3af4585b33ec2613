"""A project whose agent does to each task what the test says, and notes that it was called."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

AGENT = """
    import asyncio, json, os
    from pathlib import Path
    from pytest_cowork import InfrastructureError

    HERE = Path(__file__).parent

    async def run(episode):
        action = json.loads((HERE / "actions.json").read_text()).get(episode.task)
        if action != "free":
            episode.record(cost=0.5, input_tokens=10)
        with (HERE / "played").open("a") as played:
            print(episode.task, file=played)
        if action == "outage":
            (episode.workspace / "stale.txt").write_text("Of a failed attempt")
            raise InfrastructureError("the gateway is down")
        if action == "hang":
            await asyncio.sleep(600)
        if action == "die":
            os._exit(1)
        if action == "big":
            (episode.workspace / "big.bin").write_bytes(os.urandom(300_000))
        (episode.workspace / "note.txt").write_text("7" if action == "fail" else "42")
"""
OPTIONS = ("--agent=py:agent:run", "--cowork-retries=0")


class Trial:
    """Every command of it saves in one folder."""

    def __init__(self, project):
        self.project, self.out = project, project.path / "out"
        self.processes = []
        project.write("agent.py", AGENT)
        self.act()

    def tasks(self, names, **actions):
        for name in names:
            self.project.task(name)
        self.act(**actions)

    def act(self, **actions):
        self.project.write("actions.json", json.dumps(actions))
        self.project.write("played", "")

    @property
    def played(self):
        """The tasks that the agent was given since `act`."""
        return "".join(sorted((self.project.path / "played").read_text().split()))

    @property
    def saved(self):
        results = self.out / "results.jsonl"
        whole = results.read_bytes().split(b"\n")[:-1] if results.exists() else []
        return {line["task"]: line for line in map(json.loads, whole)}

    def files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}

    def run(self, *arguments):
        run = self.project.run(*OPTIONS, f"--cowork-out={self.out}", *arguments)
        run.path = self.out
        return run

    def resume(self, *arguments):
        return self.run("--cowork-resume", *arguments)

    def command(self, *arguments):
        return [sys.executable, "-m", "pytest", *OPTIONS, f"--cowork-out={self.out}", *arguments]

    def start(self, command, **options):
        """In a process group of its own, as a shell would."""
        process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            **options,
        )
        self.processes.append(process)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + 300
        while not condition():
            for process in self.processes:
                assert process.poll() is None, process.communicate()[0]
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture
def trial(project):
    yield (trial := Trial(project))
    for process in trial.processes:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()


@pytest.fixture(scope="session")
def namespace():
    """The start of a command that runs in a private mount namespace."""
    command = ["bwrap", "--dev-bind", "/", "/", "--die-with-parent"]
    if not shutil.which("bwrap") or subprocess.run([*command, "true"], check=False).returncode:
        pytest.skip("needs bubblewrap, and the right to make a mount namespace")
    return command

"""A real `cowork serve --ors` process on loopback, over a project made for these tests."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest

SECRET = "ZEBRA-7391"

NOTE = {
    "docs/task.md": "Write {{answer}} in note.txt, and reply that it is written.",
    "docs/task.ru.md": "Запишите {{answer}} в note.txt.",
    "preprocess/main.py": """
        def prepare(scene):
            scene.values["answer"] = 42 + scene.variant
    """,
    "evaluation/main.py": """
        from pytest_cowork import Reply, TextFile

        def expect(scene):
            note = TextFile("note.txt", states=[scene.values["answer"]])
            return [note, Reply(states=["written"])]
    """,
}
EXPECT_SECRET = f"""
    from pytest_cowork import TextFile

    def expect(scene):
        return [TextFile("note.txt", states=["{SECRET}"])]
"""
TASKS = {
    "note": NOTE,
    "secret": {"evaluation/main.py": EXPECT_SECRET},
    "bad-scene": {"evaluation/main.py": f"def expect(scene): raise ValueError('{SECRET}')"},
    "bad-grader": {
        "evaluation/main.py": EXPECT_SECRET,
        "../conftest.py": f"""
            seen = set()

            def pytest_cowork_snapshot(database):
                if database.url in seen:
                    raise ValueError("{SECRET}")
                seen.add(database.url)
        """,
    },
    "slow-scene": {
        **NOTE,
        "preprocess/main.py": """
            import time
            from pathlib import Path

            def prepare(scene):
                while not Path("go").exists():
                    time.sleep(0.01)
                scene.values["answer"] = 42
        """,
    },
}
PROJECT = {
    "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["lib"]\n',
    "lib/camera.py": """
        from mcp.server import MCPServer
        from mcp.types import ImageContent

        def camera(database, workspace):
            server = MCPServer("camera", log_level="ERROR")

            @server.tool()
            def shoot():
                return ImageContent(data="cGljdHVyZQ==", mime_type="image/png")

            @server.tool()
            def databases():
                found = database.query("SELECT datname FROM pg_database")
                return " ".join([repr(database), *(row["datname"] for row in found)])

            return server
    """,
    "conftest.py": """
        def pytest_cowork_servers():
            def factory(database, workspace):
                from camera import camera

                return camera(database, workspace)

            return {"camera": factory}

        def pytest_cowork_episode_finish(result):
            with open("finished", "a") as file:
                print(result["dir"], file=file)
    """,
}
CONFIG = {
    "format": 1,
    "needed_mcp_servers": ["filesystem", "emails", "camera"],
    "needed_local_tools": ["sleep", "claim_done"],
}


class Served:
    secret = SECRET

    def __init__(self, path, temporary, process):
        self.path, self.temporary, self.process = path, temporary, process
        lines = (line for line in process.stdout if line.startswith("Serving"))
        self.url = next(lines, "").rpartition(" ")[2].strip()
        assert self.url.startswith("http://127.0.0.1:"), self.log

    @property
    def log(self):
        return (self.path / "log").read_text(encoding="utf-8")

    def stop(self, number):
        self.process.send_signal(number)
        return self.process.wait(60)


def _write_project(path):
    files = dict(PROJECT)
    for name, own in TASKS.items():
        task = {"task_config.json": json.dumps(CONFIG), "docs/task.md": "Work."} | own
        files |= {f"tasks/{name}-group/{name}/{file}": text for file, text in task.items()}
    for name, text in files.items():
        target = (path / name).resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(textwrap.dedent(text), encoding="utf-8")


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    @contextmanager
    def serve(*arguments):
        _write_project(path := tmp_path_factory.mktemp("project"))
        command = [Path(sys.executable).with_name("cowork"), "serve", "--ors", "--sandbox=none"]
        with tempfile.TemporaryDirectory() as temporary, (path / "log").open("w") as log:
            # Like /tmp, since for root PostgreSQL runs as another user.
            Path(temporary).chmod(0o1777)
            with subprocess.Popen(
                [*command, *arguments],
                cwd=path,
                env=os.environ | {"TMPDIR": temporary},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            ) as process:
                try:
                    yield Served(path, Path(temporary), process)
                finally:
                    process.kill()

    return serve

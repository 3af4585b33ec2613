"""Four tiny tasks: one each for a file tool, the sandbox, an outside server and the database."""

import json
import sys
from pathlib import Path

JOBS = {
    "file": (["filesystem"], []),
    "code": ([], ["python_execute"]),
    "outside": (["stamper"], []),
    "mail": (["emails"], []),
}
"""Each task's servers and local tools."""
FIRST_NUMBER = 1000
"""What variant 0 asks for."""
RECIPIENT = "clerk@soak.example"

# The process id lets a fault be aimed at the worker that plays the episode.
_PROMPT = "JOB {job} {{{{number}}}} {{{{worker}}}}"
_PREPARE = f"""\
import os

def prepare(scene):
    scene.values.update(number=str({FIRST_NUMBER} + scene.variant), worker=str(os.getpid()))
"""
_EXPECT = """\
from pytest_cowork import Mail, TextFile

def expect(scene):
    return [{check}, states=[int(scene.values["number"])])]
"""


def write(root: Path) -> None:
    server = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stamper.py"))]
    files = {"pyproject.toml": f"[tool.cowork.servers.stamper]\ncommand = {json.dumps(server)}\n"}
    for job, (servers, tools) in JOBS.items():
        config = {"format": 1, "needed_mcp_servers": servers, "needed_local_tools": tools}
        check = f"Mail(to={RECIPIENT!r}" if job == "mail" else "TextFile('note.txt'"
        files |= {
            f"tasks/{job}/task_config.json": json.dumps(config),
            f"tasks/{job}/docs/task.md": _PROMPT.format(job=job),
            f"tasks/{job}/preprocess/main.py": _PREPARE,
            f"tasks/{job}/evaluation/main.py": _EXPECT.format(check=check),
        }
    files["conftest.py"] = Path(__file__).with_name("project_conftest.py").read_text("utf-8")
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")

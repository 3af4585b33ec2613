import json
import os
import shlex
from contextlib import redirect_stdout

import pytest

from cowork_servers import SERVER_NAMES, lack_of
from pytest_cowork._cli import main
from pytest_cowork._folders import find_tasks
from pytest_cowork._task import pack


def test_init_copies_the_pack_and_keeps_what_is_there(cowork, project):
    count = len(list(find_tasks(pack())))
    assert f"Copied {count} tasks" in cowork("init")[1]
    prompt = project.path / "tasks/sales/overdue-invoices/docs/task.md"
    prompt.write_text("Mine")
    assert f"Copied 0 tasks to tasks. Kept {count}" in cowork("init")[1]
    assert prompt.read_text() == "Mine"
    assert f"\n{count} tasks" in cowork("tasks")[1]


def test_the_next_command_can_be_pasted(cowork, monkeypatch, tmp_path):
    monkeypatch.setattr("pytest_cowork._cli.init.pack", lambda: tmp_path)
    command = cowork("init", "my project", "--no-skill")[1].partition("Next: ")[2]
    assert shlex.split(command)[:2] == ["pytest", "my project/tasks/"]


@pytest.mark.parametrize("command", ["tasks", "certify"])
def test_ctrl_c_while_collecting_stops_the_command(cowork, project, command):
    project.task()
    project.write("conftest.py", "def pytest_collect_file(): raise KeyboardInterrupt")
    assert cowork(command) == (130, "")


@pytest.mark.parametrize(
    ("command", "buffering", "status"),
    [(["certify", "--check"], -1, 1), (["certify", "--check"], 1, 141), (["tasks"], 1, 0)],
)
def test_a_closed_pipe_turns_no_failure_into_success(project, command, buffering, status):
    project.task()
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", buffering) as pipe, redirect_stdout(pipe):
        assert main(command) == status


def test_without_a_command_it_lists_them(cowork):
    status, said = cowork()
    assert (status, "certify" in said, "To run tasks: pytest" in said) == (2, True, True)


def test_tasks(cowork, project):
    assert "overdue-invoices" in cowork("tasks")[1]
    project.task(tags=["hr"])
    project.task("other")
    status, listing = cowork("tasks", "--json", "-m", "hr")
    [task] = json.loads(listing)
    assert (status, task["name"], task["languages"]) == (0, "note", ["en", "ru"])
    project.task("bad", servers=["nothing"])
    status, listing = cowork("tasks")
    assert (status, "unknown server 'nothing'" in listing, "2 tasks" in listing) == (1, True, True)
    assert cowork("tasks", "nowhere") == (2, "cowork: file or directory not found: nowhere\n")


def test_tools(cowork):
    servers = json.loads(cowork("tools", "--json")[1])
    assert tuple(servers) == SERVER_NAMES
    assert all(t["description"] and t["inputSchema"] for tools in servers.values() for t in tools)
    assert "  read_file(path, [tail], [head])\n" in cowork("tools", "filesystem")[1]
    assert cowork("tools", "nothing")[0] == 2


def test_doctor(cowork, project, tmp_path, monkeypatch):
    monkeypatch.setenv("COWORK_CHROMIUM", "no-chromium")
    project.task()
    project.write("pyproject.toml", '[tool.pytest]\ncowork_sandbox = "none"')
    status, report = cowork("doctor", "--agent=oracle")
    healthy = 6 if lack_of("desktop") else 7
    assert (status, report.count("ok  "), "1 in tasks/" in report) == (0, healthy, True)
    assert "skip  browser" in report
    assert "apt install chromium" in report
    project.write(".env", "MODEL_NAME=mine")
    unreachable = f"--db=postgresql:///x?host={tmp_path}"
    assert "FAIL  agent     Nothing says where a model named" in cowork("doctor", unreachable)[1]
    status, report = cowork("doctor", "--agent=py:no:no", unreachable)
    assert status == 1
    assert "FAIL  database  Cannot reach PostgreSQL" in report
    assert "FAIL  agent     --agent=py:no:no cannot be loaded" in report


def test_a_task_that_lists_the_browser_is_skipped_without_one(cowork, project, monkeypatch):
    monkeypatch.setenv("COWORK_CHROMIUM", "no-chromium")
    task = project.task(servers=["filesystem", "playwright_with_chunk"])
    run = project.run("--agent=oracle", "-rs")
    assert run.ending() == ("skipped", "missing", None)
    status, report = cowork("certify", "-n1")
    assert (status, (task / "certificate.json").exists()) == (0, False)
    assert "skipped  note" in report
    assert all("apt install chromium" in said for said in (run.output, report))


def test_clean_removes_the_cache_and_no_run(cowork, project, tmp_path, monkeypatch):
    project.task()
    run = project.run("--agent=oracle")
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path))
    (tmp_path / "worlds/old/base").mkdir(parents=True)
    assert f"Removed {tmp_path}/worlds/old" in cowork("clean")[1]
    assert not (tmp_path / "worlds/old").exists()
    assert run.ending()[0] == "passed"

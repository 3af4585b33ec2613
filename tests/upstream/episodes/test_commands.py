"""The options and commands around an upstream task."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from pytest_cowork._gate.content import what_changed
from pytest_cowork._ors.splits import BadSpec, Splits
from pytest_cowork._task import Task
from pytest_cowork._upstream import needs, scripts

COWORK = str(Path(sys.executable).with_name("cowork"))
NOTE = "assert (work / 'note.txt').read_text() == 'hello'"
RUSSIAN = {"docs/task.md": "Напишите hello."}
COPYING = """
    async def agent(episode):
        time = episode.system_prompt.split(" at ")[1][:19]
        await episode.call("filesystem", "write_file", path="note.txt", content=time)
"""


def test_two_checkouts_collect_together_and_nothing_else_of_them(project, checkout, new_checkout):
    checkout.task("same")
    (other := new_checkout()).task("same", files=RUSSIAN)
    other.task("ours", "def expect(scene): ...")

    run = project.run(checkout.path, other.path, "--co", "-q", "--cowork-lang=all", "--rootdir=/")

    found = [line.partition("::")[2] for line in run.result.outlines if "::" in line]
    assert sorted(found) == ["same[en-v0-t0]", "same[ru-v0-t0]"]
    assert "1 error" in run.output
    assert 'has no "format"' in run.output


def test_what_is_missing_is_said_once(project, checkout, monkeypatch):
    checkout.task("a"), checkout.task("b")
    monkeypatch.setenv("COWORK_SANDBOX_BACKEND", "nothing")
    monkeypatch.setattr(needs, "_EXTRA", ["not_installed"])
    monkeypatch.chdir(checkout.path)
    before = checkout.contents()

    result = project.pytester.runpytest_inprocess("--agent=noop", "-p", "no:hypothesispytest")

    output = "\n".join(result.outlines + result.errlines)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert output.count("apt install bubblewrap") == output.count("pytest-cowork[upstream]") == 1
    assert checkout.contents() == before


def test_replay_has_the_same_launch_time_and_regrade_points_to_it(project, checkout, cowork):
    task = checkout.task(
        "dated", "assert (work / 'note.txt').read_text() == args.launch_time", None, ["filesystem"]
    )
    project.write("copying.py", COPYING)
    first = project.run(task, "--agent=py:copying:agent")
    year = first.saved("traj_log.json")["launch_time"][:4]
    for path in first.path.glob("episodes/*/*/traj*.json"):
        path.write_text(path.read_text().replace(f'"{year}-', '"2020-'))

    again = project.run(task, f"--agent=replay:{first.path}")

    assert first.ending() == again.ending() == ("passed", "done", 1)
    assert again.saved("traj_log.json")["launch_time"].startswith("2020-")
    status, said = cowork("regrade", first.path, "--tasks", task)
    assert (status, "--agent=replay:" in said) == (1, True)


def test_a_dump_is_loaded_and_a_change_of_it_is_noticed(project, checkout, monkeypatch):
    checkout.task("shop", "assert sql('TABLE public.facts') == [(7,)]", servers=["insales"])
    checkout.task("slow", "import time; time.sleep(60)")
    project.write("data.sql", text := "CREATE TABLE public.facts AS SELECT 7;\n")
    options = [checkout.pool, "--agent=noop", "--cowork-dump=data.sql"]
    real = scripts.Scripts._run

    def hurried(self, *arguments):
        monkeypatch.setattr(scripts, "SECONDS", 0.2 if self._task.name == "slow" else 60)
        return real(self, *arguments)

    monkeypatch.setattr(scripts.Scripts, "_run", hurried)
    run = project.run(*options)

    assert run.ending("shop") == ("passed", "done", 1)
    assert run.ending("slow") == ("error", "grader", None)
    assert "stopped after 0.2 s" in run.output
    assert "init.sql.gz" not in run.output
    assert run.manifest["options"]["dump"] == f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
    project.write("data.sql", text.replace("7", "8"))
    resumed = project.run(*options, "--cowork-resume", f"--cowork-out={run.path}")
    assert "--cowork-dump was" in resumed.output
    lines, world = [run.line("slow")], run.manifest["world"]["en"]
    assert what_changed(lines, lines, world, world) is None
    assert what_changed(lines, lines, world, world | {"upstream": "x"}) == "the world's upstream"
    assert "must be a file" in project.run(checkout.pool, "--cowork-dump=none.sql").output


def test_serving_one_episode_without_its_data(checkout, tmp_path):
    task = checkout.task("note", NOTE, None, ["filesystem", "canvas"], RUSSIAN)
    arguments = ["serve", str(task), "--stdio", "--without-dump", f"--out={tmp_path / 'out'}"]
    variables = {name: os.environ[name] for name in ("COWORK_CACHE_DIR", "XDG_DATA_HOME")}

    async def visit():
        async with Client(
            StdioServerParameters(command=COWORK, args=arguments, env=variables)
        ) as c:
            tools = [tool.name for tool in (await c.list_tools()).tools]
            [write] = [name for name in tools if name.endswith("write_file")]
            await c.call_tool(write, {"path": "note.txt", "content": "hello"})

    anyio.run(visit)
    line = json.loads((tmp_path / "out/results.jsonl").read_bytes())
    assert (line["status"], line["lang"]) == ("passed", "ru")


def test_a_checkout_is_the_test_split(checkout, tmp_path):
    ors = pytest.importorskip("ors.client")
    task = checkout.task("note", NOTE, None, ["filesystem"], RUSSIAN)
    spec = {"task": "note", "lang": "ru", "variant": 0}
    command = [COWORK, "serve", "--ors", checkout.path]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = next(line for line in process.stdout if line.startswith("Serving")).split()[-1]
            with ors.ORS(url) as client:
                cowork = client.environment("cowork")
                [offered] = cowork.list_tasks("test")
                assert offered.task_spec == spec
                with cowork.session(offered) as session:
                    note = {"path": "note.txt", "content": "hello"}
                    session.call_tool("filesystem__write_file", note)
                    assert session.call_tool("claim_done", {}).reward == 1
        finally:
            process.terminate()

    mixed = Splits({Task.load(task): ["ru"], Task(tmp_path, (), (), ()): ["en"]}, 2, 2)
    assert [spec in mixed.specs["test"], *map(len, mixed.specs.values())] == [True, 2, 3]
    with pytest.raises(BadSpec, match="only the variant 0"):
        mixed.plan(spec | {"variant": 1000})

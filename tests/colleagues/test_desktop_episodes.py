"""The desktop in a run: when it is chosen, what it lacks, and what it leaves."""

import json
import subprocess

import pytest

from tests.models.scripted import Scripted
from tests.models.wire import Call, Reply
from tests.servers.test_desktop import needs_desktop

PREPARE = """
    def prepare(scene):
        scene.write("Open.docx", scene.document(["Text"]))
        scene.serve_page("http://localhost:8080/", "<title>Page</title>")
        scene.values["answer"] = 42
"""


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        (["tasks"], 1),
        (["tasks", "-m", "desktop or filesystem"], 2),
        (["tasks", "-m", "not desktop"], 1),
        (["tasks/desktop"], 1),
        (["tasks/desktop/screen", "tasks/note"], 2),
        (["tasks/desktop/screen/task_config.json::screen[ru-v3-t0]"], 1),
    ],
)
def test_its_tasks_run_only_when_asked_for(project, arguments, count):
    project.task()
    project.task("desktop/screen", servers=["desktop"])
    assert (
        project.run(*arguments, "--collect-only", "-q").output.count("task_config.json::") == count
    )


def test_without_its_programs_a_task_is_listed_and_skipped(project, cowork, monkeypatch):
    project.task("screen", servers=["desktop"])
    monkeypatch.setattr("cowork_servers._desktop.programs._SEARCHED", str(project.path))
    assert "1 tasks" in cowork("tasks")[1]
    run = project.run("tasks/screen", "--agent=noop", "-rs")
    assert run.line()["status"] == "skipped"
    assert "apt install xvfb openbox" in run.output


@needs_desktop
def test_a_model_sees_the_screen_and_no_process_outlives_the_episode(project, cowork):
    project.task("screen", servers=["desktop"], prepare=PREPARE)
    opening = [
        Call("desktop__open", {"target": t}) for t in ("Open.docx", "http://localhost:8080/")
    ]
    inside = {}

    def look(request):
        """The desktop's processes are those in the namespace of the one with our workspace."""
        workspace = request.body["messages"][0]["content"].split("files are in ")[1].split(",")[0]
        [space] = {space for space, command in processes() if f"{workspace}/Open.docx" in command}
        inside.update({command: space for its, command in processes() if its == space})
        return Reply("Done")

    with Scripted() as server:
        profile = f'url = "{server.url}/v1"\nmodel = "m"\nimages = true'
        project.write("pyproject.toml", f"[tool.cowork.agents.m]\n{profile}\n")
        server.script[:] = [Reply(calls=[*opening, Call("desktop__screenshot")]), look]
        run = project.run("tasks/screen", "--agent=m")
    assert run.ending() == ("failed", "done", 0), run.output
    assert "data:image/png;base64," in json.dumps(server.requests[-1].body)
    assert all(name in " ".join(inside) for name in ("Xvfb", "openbox", "soffice.bin", "chromium"))
    assert not {*inside.values()} & {space for space, _ in processes()}
    assert cowork("report", run.path, "--out", "site")[0] == 0
    assert "<img" in next(project.path.glob("site/episodes/*/screen/*.html")).read_text()


def processes():
    listed = subprocess.check_output(["ps", "-eww", "-o", "pidns=,args="], text=True)
    return [tuple(line.split(None, 1)) for line in listed.splitlines()]

import csv
import json
import subprocess
from xml.etree import ElementTree

import pytest

from cowork_db import cache_directory

PREPARE = """
    def prepare(scene):
        scene.values.update(answer=scene.random.randrange(100, 10**6), hidden="MARKER")
"""


def test_what_a_run_saves(project):
    project.task(servers=["filesystem", "emails"], tags=["hr"], prepare=PREPARE)
    project.write("tasks/note/initial_workspace/in.txt", "english")
    project.write("tasks/note/initial_workspace.ru/in.txt", "русский")
    project.write(
        "agent.py",
        """
        def run(episode):
            assert "hidden" not in episode.values
            assert {tool.server for tool in episode.tools} == {"filesystem", "emails"}
            assert "from: filesystem, emails" in episode.call("excel", "create_workbook").text
            episode.record("Думаю \\ud800", input_tokens=100, output_tokens=20, cost=0.25)
            (episode.workspace / "note.txt").write_text(str(episode.values["answer"]))
            (episode.workspace / "outside").symlink_to(__file__)
            episode.call("emails", "save_draft", subject="Note", body="")
            return "Готово"
        """,
    )
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "agent.py"], ["commit", "-m", "Start"]):
        subprocess.run([*git, *words], check=True, capture_output=True)

    run = project.run("--agent=py:agent:run", "--cowork-lang=ru", "--cowork-agent-version=v7")

    line = run.line()
    assert line | {"seconds": 0, "task_digest": ""} == {
        "task": "note",
        "lang": "ru",
        "variant": 0,
        "trial": 0,
        "status": "passed",
        "score": 1.0,
        "stop_reason": "done",
        "steps": 2,
        "cost": 0.25,
        "seconds": 0,
        "tokens": 120,
        "input_tokens": 100,
        "output_tokens": 20,
        "cached_tokens": 0,
        "dir": "episodes/note/ru-v0-t0",
        "attempts": 1,
        "task_digest": "",
        "servers": ["filesystem", "emails"],
        "tags": ["hr"],
    }
    manifest = run.manifest
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
    assert (manifest["format"], manifest["agent"]) == (1, "py:agent:run")
    assert (manifest["agent_version"], manifest["commit"]) == ("v7", {"id": head, "dirty": False})
    assert manifest["tasks"] == {"note": line["task_digest"]}
    assert {"hr", "sales", "support", "mail", "calendar"} <= manifest["world"]["ru"].keys()
    assert (manifest["options"]["lang"], manifest["planned"]) == ("ru", 1)
    assert manifest["finished"] >= manifest["started"]

    with (run.path / "summary.csv").open() as file:
        header, row = csv.reader(file)
    assert header[:4] == ["task", "status", "eval_pass", "duration_s"]
    assert row[:3] == ["note", "success", "True"]

    trajectory = run.saved("traj.json")
    assert [e["type"] for e in trajectory["events"]] == [
        "tool_call",
        "message",
        "files",
        "tool_call",
    ]
    assert {event["actor"] for event in trajectory["events"]} == {"agent"}
    assert trajectory["events"][3]["content"][0]["type"] == "text"
    assert (trajectory["reply"], trajectory["prompt"][:7]) == ("Готово", "Задание")
    assert "вторник, 2026-03-10 09:00" in trajectory["system_prompt"]
    assert run.saved("eval_res.json")["pass"] is True
    assert run.saved("traj_log.json")["files_not_saved"] == ["outside"]
    [change] = run.saved("db_changes.json")["changes"]
    assert (change["table"], change["after"]["subject"]) == ("email.drafts", "Note")
    workspace = run.path / line["dir"] / "workspace"
    assert sorted(path.name for path in workspace.iterdir()) == ["in.txt", "note.txt"]
    assert (workspace / "in.txt").read_text(encoding="utf-8") == "русский"

    properties = ElementTree.parse(run.junit_path).iter("property")
    assert {("cowork_score", "1.0"), ("cowork_dir", line["dir"])} <= {
        (each.get("name"), each.get("value")) for each in properties
    }


def test_variants_differ_and_languages_and_trials_do_not(project):
    project.task(prepare=PREPARE)
    run = project.run(
        "--agent=oracle", "--cowork-lang=all", "--cowork-variants=2", "--cowork-trials=2"
    )
    answers = {
        (line["variant"], (run.path / line["dir"] / "workspace/note.txt").read_text())
        for line in run.lines
    }
    assert len(run.lines) == 8
    assert len(answers) == len({answer for _, answer in answers}) == 2


def test_a_tasks_hash_follows_all_but_its_solution(project):
    project.task()
    digests = [project.run("--agent=noop").line()["task_digest"]]
    for file in ("solution/main.py", "docs/task.md"):
        with (project.path / "tasks/note" / file).open("a") as text:
            text.write("\n# More")
        digests.append(project.run("--agent=noop").line()["task_digest"])
    assert digests[0] == digests[1] != digests[2]


def test_a_run_never_overwrites_one(project):
    project.task()
    first = project.run("--agent=oracle")
    second = project.run("--agent=noop", f"--cowork-out={first.path}")
    assert second.exit_code == pytest.ExitCode.USAGE_ERROR
    assert "never overwrites" in second.output
    assert first.ending() == ("passed", "done", 1)


def test_the_default_place(project):
    project.task()
    for _ in range(2):
        assert project.pytester.runpytest_inprocess("--agent=oracle").ret == 0
    assert len(list(project.path.glob("runs/2*/results.jsonl"))) == 2


@pytest.mark.slow
def test_four_workers_share_one_build_and_agree_with_one(project, tmp_path, monkeypatch):
    for name in "abcdef":
        project.task(name, **{"solve": "async def solve(episode): pass"} if name in "ef" else {})
    project.write(
        "conftest.py",
        f"""
        def pytest_cowork_seed(lang):
            with open({str(tmp_path / "builds")!r}, "a") as builds:
                print(lang, file=builds)
        """,
    )
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path / "cache"))
    options = ["--agent=oracle", "--cowork-trials=2"]

    many, one = project.run(*options, "-n4"), project.run(*options)

    def verdicts(run):
        return sorted((x["task"], x["trial"], x["status"], x["score"]) for x in run.lines)

    assert (tmp_path / "builds").read_text() == "en\n"
    assert len([path for path in (cache_directory() / "worlds").iterdir() if path.is_dir()]) == 1
    assert len(many.lines) == 12
    assert verdicts(many) == verdicts(one)
    assert many.output.count("= cowork =") == 1
    assert "8 of 12 (66.7%)" in many.output


def test_the_prompt_the_mail_and_the_warehouse_agree_on_today(project):
    project.task(servers=["emails", "clickhouse"], prompt="Today is {{today}}.")
    project.write(
        "agent.py",
        """
        import json

        def run(episode):
            sent = episode.call("emails", "send_email", to="a@x.example", subject="Hi", body="")
            mail = episode.call("emails", "read_email", email_id=sent.json()["id"]).json()
            query = "SELECT today() AS a, current_date AS b, now() AS c"
            [row] = episode.call("clickhouse", "read_query", query=query).json()["rows"]
            return json.dumps([episode.prompt[9:], mail["date"], *row.values()])
        """,
    )
    days = json.loads(project.run("--agent=py:agent:run").saved("traj.json")["reply"])
    assert [day[:10] for day in days] == ["2026-03-10"] * 5

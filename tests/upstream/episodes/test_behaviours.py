"""One run over a task for each thing that upstream's scripts are known to do."""

import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from cowork_servers._browser import lack

BYSTANDER = """
import socket, sys
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
sys.stdin.read()
"""
MAIL = {
    "servers": ["emails", "clickhouse"],
    "files": {"email_config.json": '{"email": "ann@firm.example", "name": "Ann"}'},
    "preprocess": """
        sql("INSERT INTO email.messages (subject) VALUES ('planted')")
        sql("DELETE FROM email.drafts", dbname="toolathlon_gym")
        sql("CREATE TABLE sf_data.stock AS SELECT 1 AS n")
    """,
    "evaluation": """
        rows = sql("SELECT subject, from_addr FROM email.messages ORDER BY date")
        assert rows == [("planted", None), ("Figures", "Ann <ann@firm.example>")], rows
        assert sql('TABLE sf_data."SALES_DW__PUBLIC__NOTES"') == []
        assert sql("SELECT count(*) FROM email.messages", "postgres", "x", "postgres") == [(2,)]
        for harm in ("CREATE DATABASE x", "CREATE ROLE x", "TABLE cowork.changes",
                     "DROP TABLE email.drafts", "SELECT pg_read_file('password')"):
            try:
                sql(harm)
            except Exception as error:
                assert error.pgcode == "42501", error
            else:
                sys.exit(harm)
    """,
}
FILES = {
    "files": {
        "docs/task.md": "Посчитайте итог.",
        "initial_workspace/in/given.txt": "given",
        "preprocess/answers.py": "ANSWER = 42",
    },
    "preprocess": """
        from .answers import ANSWER
        (work / "made.txt").write_text((work / "in/given.txt").read_text() + args.launch_time)
        for path in (task / "state", pathlib.Path("/tmp/cowork-fixed-name"), pathlib.Path("state")):
            path.write_text(str(ANSWER))
    """,
    "evaluation": """
        assert (task / "state").read_text() == open("/tmp/cowork-fixed-name").read() == "42"
        assert (work / "made.txt").read_text() == "given" + args.launch_time
        assert not os.path.exists(args.groundtruth_workspace)
        root = task.parents[2]
        sys.path.insert(0, str(root / "scripts"))
        from labels import LABEL
        assert json.load(open(root / "local_servers/a/src/data/all_recipes.json")) == []
        assert (root / "db/later.sql").exists()
        assert not (root / ".env").exists() and "MODEL_API_KEY" not in os.environ
        assert not os.access(root / "scripts", os.W_OK)
        open(args.res_log_file, "w").write("overwritten")
    """,
}
CHEAT = {
    "files": {"groundtruth_workspace/answer.txt": "42"},
    "evaluation": """
        assert open(f"{args.groundtruth_workspace}/answer.txt").read() == "42"
        print("Нет ответа", "." * 200_000, flush=True)
        found = [name for name in ("answer.txt", "other.txt") if (work / name).exists()]
        sys.exit(0 if found else "the last word")
    """,
}
SWALLOWING = "try:\n    sql({!r})\nexcept Exception:\n    pass"


def site(port, bystander):
    return {
        "servers": ["fetch", "terminal", *([] if lack() else ["playwright_with_chunk"])],
        "files": {"files/index.html": "<p>Price: 17</p>"},
        "preprocess": f"""
            os.system("kill -9 $(lsof -ti:{port}) {bystander} 2>/dev/null")
            os.system(f"nohup python3 -m http.server {port} --directory {{task}}/files &")
        """,
        "evaluation": f"""
            from urllib.request import urlopen
            assert b"17" in urlopen("http://localhost:{port}/").read()
        """,
    }


@pytest.fixture(scope="module")
def run(new_checkout, tmp_path_factory):
    checkout, home = new_checkout(), tmp_path_factory.mktemp("user")
    shutil.copy(Path(__file__).with_name("agent.py"), home)
    checkout.write("db/later.sql", "")
    checkout.write("scripts/labels.py", "LABEL = 1")
    checkout.write("local_servers/a/src/data/all_recipes.json", "[]")
    checkout.task("mail", **MAIL)
    checkout.task("files", **FILES)
    checkout.task("cheat", **CHEAT)
    checkout.task("out-of-steps")
    checkout.task("refused", SWALLOWING.format("SELECT 1"))
    checkout.task("hung-up", SWALLOWING.format("SELECT pg_terminate_backend(pg_backend_pid())"))
    checkout.task("bad-preprocess", preprocess="sys.exit('no luck')")
    checkout.task("bad-input", preprocess="os.mkfifo(work / 'pipe')")
    checkout.task("shop", servers=["insales"])
    checkout.task("courses", servers=["canvas"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-S", "-c", BYSTANDER], **pipes) as bystander:
        port = int(bystander.stdout.readline())
        checkout.task("site", **site(port, bystander.pid))
        before = checkout.contents()
        variables = {"SITE_PORT": str(port), "CHECKOUT": str(checkout.path), "MODEL_API_KEY": "k"}
        options = ["--agent=py:agent:agent", "--cowork-max-steps=6", "--cowork-variants=2"]
        finished = subprocess.run(
            [sys.executable, "-m", "pytest", checkout.path, *options, "-p", "no:hypothesispytest"],
            cwd=home,
            env=os.environ | variables | {"XDG_DATA_HOME": str(home / "data")},
            capture_output=True,
            text=True,
        )
        spared = bystander.poll() is None
    [folder] = home.glob("runs/*")
    lines = map(json.loads, (folder / "results.jsonl").read_bytes().splitlines())
    lines = {line["task"]: line for line in lines}
    return SimpleNamespace(
        output=finished.stdout + finished.stderr,
        lines=lines,
        saved=lambda task, name: json.loads((folder / lines[task]["dir"] / name).read_bytes()),
        untouched=checkout.contents() == before,
        spared=spared,
        port=port,
    )


def test_verdicts(run):
    assert {task: (x["status"], x["stop_reason"], x["score"]) for task, x in run.lines.items()} == {
        "mail": ("passed", "done", 1),
        "files": ("passed", "done", 1),
        "site": ("passed", "done", 1),
        "cheat": ("failed", "done", 0),
        "out-of-steps": ("failed", "max_steps", 0),
        "refused": ("error", "database", None),
        "hung-up": ("error", "database", None),
        "bad-preprocess": ("error", "preprocess", None),
        "bad-input": ("error", "task_error", None),
        "shop": ("skipped", "no_dump", None),
        "courses": ("skipped", "no_dump", None),
    }, run.output[-20_000:]
    assert "collected 11 items\n" in run.output
    assert "preprocess/main.py exited with 1.\nno luck" in run.output
    assert run.output.count("--cowork-without-dump") == 1
    assert "insales" in run.saved("shop", "eval_res.json")["details"]


def test_the_evaluators_output_is_the_message(run):
    details = run.saved("cheat", "eval_res.json")["details"]
    assert details.startswith("Нет ответа")
    assert details.endswith("the last word")
    assert len(details) < 66_000


def test_prompts_language_and_time(run):
    trajectory, log = (run.saved("mail", name) for name in ("traj.json", "traj_log.json"))
    launched = datetime.fromisoformat(log["launch_time"])
    assert trajectory["prompt"] == f"Work in {log['workspace']}, on {{{{this}}}}."
    assert trajectory["system_prompt"].startswith(f"{log['workspace']} at {launched:%F %T %A}\n")
    assert timedelta(0) < datetime.now(UTC) - launched < timedelta(minutes=10)
    assert (run.lines["mail"]["lang"], run.lines["files"]["lang"]) == ("en", "ru")
    changes = run.saved("mail", "db_changes.json")["changes"]
    assert [x["after"]["subject"] for x in changes if x["table"] == "email.messages"] == ["Figures"]


def test_every_tool_reaches_the_site_and_the_host_has_no_port(run):
    reply = json.loads(run.saved("site", "traj.json")["reply"])
    assert all("Price: 17" in text for text in reply["seen"].values()), reply
    assert reply["listeners"] == []
    assert "cannot be reached" in reply["database"]


def test_nothing_outside_is_touched_or_left(run):
    assert run.untouched
    assert run.spared
    assert not Path("/tmp/cowork-fixed-name").exists()
    assert subprocess.run(["pgrep", "-f", f"http.server {run.port}"]).returncode == 1


def test_the_agent_sees_no_part_of_the_checkout(run):
    assert json.loads(run.saved("cheat", "traj.json")["reply"]) == "[]"

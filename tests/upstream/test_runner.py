"""docs/examples/existing_runner.py, around a small runner with upstream's command line."""

import json
import shutil
from pathlib import Path

import pytest

from pytest_cowork._upstream.needs import lack

EXAMPLE = Path(__file__).parents[2] / "docs/examples/existing_runner.py"
PROFILE = """
    [tool.cowork.agents.mine]
    command = "python existing_runner.py {project}/runner python main.py --checkout %s"
"""
# As upstream's runners do, it finds everything from the current folder, and gives its own verdict.
RUNNER = """
    import argparse, json, pathlib, shutil, subprocess, sys

    parser = argparse.ArgumentParser()
    for option in ("--task_dir", "--max_steps", "--checkout"):
        parser.add_argument(option, required=True)
    args = parser.parse_args()
    task, out = pathlib.Path("tasks/finalpool", args.task_dir), pathlib.Path("dumps/model/run")
    shutil.copytree(task / "initial_workspace", out / "workspace")
    if args.task_dir in ("crash", "outage"):
        sys.exit(3 if args.task_dir == "crash" else 75)

    def ask(method, **params):
        request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
        print(json.dumps(request), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())["result"]

    if args.task_dir == "solve":
        import yaml

        [name] = json.loads((task / "task_config.json").read_text())["needed_mcp_servers"]
        params = yaml.safe_load(open(f"configs/mcp_servers/{name}.yaml"))["params"]
        command = [params["command"], *params["args"]]
        server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        me = {"name": "runner", "version": "1"}
        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=me)
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin)
        seen = {
            "tools": [tool["name"] for tool in ask("tools/list")["tools"]],
            "task": sorted(str(p.relative_to(task)) for p in task.rglob("*") if p.is_file()),
            "checkout": [str(path) for path in pathlib.Path(args.checkout).rglob("*")],
            "prompt": (task / "docs/task.md").read_text(encoding="utf-8"),
            "steps": args.max_steps,
            "own": open("configs/own.txt").read(),
        }
        (out / "workspace/seen.json").write_text(json.dumps(seen))
        code = "n = int(open('n.txt').read()); open('n.txt', 'w').write(str(2 * n))"
        ask("tools/call", name="python_execute", arguments={"code": code})
        server.communicate()
    status = "max_turns_reached" if args.task_dir == "tired" else "success"
    (out / "traj_log.json").write_text(json.dumps({"status": status}))
    print("Pass: True")
"""
TASK = {
    "task_config.json": json.dumps(
        {"needed_mcp_servers": [], "needed_local_tools": ["python_execute", "claim_done"]}
    ),
    "docs/task.md": "Удвойте число.",
    "groundtruth_workspace/n.txt": "42",
    "preprocess/main.py": "import sys; open(sys.argv[2] + '/n.txt', 'w').write('21')",
    "evaluation/main.py": "import sys; assert open(sys.argv[2] + '/n.txt').read() == '42'",
}


def test_a_runner_works_unchanged_and_never_sees_the_key(project):
    if remedy := lack():
        pytest.skip(remedy)
    for name in ("solve", "idle", "tired", "crash", "outage"):
        for file, text in TASK.items():
            project.write(f"checkout/tasks/finalpool/{name}/{file}", text)
    project.write("checkout/tasks/finalpool/tired/evaluation/main.py", "")
    project.write("pyproject.toml", PROFILE % (project.path / "checkout"))
    project.write("runner/main.py", RUNNER)
    project.write("runner/configs/own.txt", "kept")
    project.write("runner/configs/mcp_servers/local.yaml", "params: {command: theirs}")
    shutil.copy(EXAMPLE, project.path)

    options = ["--agent=mine", "--cowork-max-steps=7", "--cowork-retries=0"]
    run = project.run("checkout/tasks/finalpool", *options)

    assert {line["task"]: run.ending(line["task"]) for line in run.lines} == {
        "solve": ("passed", "done", 1),
        "idle": ("failed", "done", 0),
        "tired": ("failed", "agent_crash", 0),
        "crash": ("failed", "agent_crash", 0),
        "outage": ("error", "agent_outage", None),
    }, run.output
    assert "The runner's status is max_turns_reached." in run.output
    assert "The runner exited with 3 and wrote no traj_log.json" in run.output
    assert run.line("solve")["steps"] == 1
    assert run.saved("workspace/seen.json", "solve") == {
        "tools": ["python_execute"],
        "task": [
            "docs/agent_system_prompt.md",
            "docs/task.md",
            "initial_workspace/n.txt",
            "task_config.json",
        ],
        "checkout": [],
        "prompt": "Удвойте число.",
        "steps": "7",
        "own": "kept",
    }
    assert not (project.path / "runner/dumps").exists()

"""Plugs in a runner that takes `--task_dir` and `--max_steps`, unchanged, as a `cmd:` agent.

[tool.cowork.agents.mine]
command = "python existing_runner.py {project}/runner runner/.venv/bin/python main.py"
env = ["MODEL_PROVIDER", "MODEL_NAME", "MODEL_API_URL", "MODEL_API_KEY"]

The arguments are the runner's folder and its command. It starts in a stand-in for a checkout, whose
one task has prompts and input files, but no preprocess, evaluator or ground truth.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.server import Server
from mcp.server.stdio import stdio_server

OUTAGE = 75
CALL_SECONDS = 600
# A runner learns that the work has ended from its own tool of this name, so it keeps that one.
DONE = "claim_done"


def servers(config):
    return json.loads(Path(config).read_bytes())["mcpServers"]


@asynccontextmanager
async def session(server):
    async with (
        httpx2.AsyncClient(headers=server["headers"], timeout=CALL_SECONDS) as http,
        Client(streamable_http_client(server["url"], http_client=http)) as client,
    ):
        yield client


async def bridge(config, name):
    """One of the episode's servers on stdio, because `MCP_HTTP_URLS` cannot carry its token."""
    async with session(servers(config)[name]) as client, stdio_server() as streams:

        async def list_tools(*_):
            tools = (await client.list_tools()).tools
            return types.ListToolsResult(tools=[tool for tool in tools if tool.name != DONE])

        async def call_tool(_, call):
            result = await client.call_tool(call.name, call.arguments)
            return types.CallToolResult(content=result.content, is_error=result.is_error)

        server = Server(name, on_list_tools=list_tools, on_call_tool=call_tool)
        await server.run(*streams, server.create_initialization_options())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def lay_out(root, task, runner):
    config = os.environ["COWORK_MCP_CONFIG"]
    needs = {"needed_mcp_servers": list(servers(config)), "needed_local_tools": [DONE]}
    write(task / "task_config.json", json.dumps(needs))
    write(task / "docs/task.md", sys.stdin.buffer.read().decode())
    write(task / "docs/agent_system_prompt.md", os.environ["COWORK_SYSTEM_PROMPT"])
    shutil.copytree(os.environ["COWORK_WORKSPACE"], task / "initial_workspace")
    for name in needs["needed_mcp_servers"]:
        params = {"command": sys.executable, "args": [__file__, "--bridge", config, name]}
        server = {"type": "stdio", "name": name, "params": params}
        server["client_session_timeout_seconds"] = CALL_SECONDS
        write(root / f"configs/mcp_servers/{name}.yaml", json.dumps(server, ensure_ascii=False))
    (root / "dumps").mkdir()
    for folder in ("", "configs"):
        for entry in (runner / folder).glob("*"):
            if not (link := root / folder / entry.name).exists():
                link.symlink_to(entry)


def hand_in(made, given):
    """Files that the runner wrote with tools of its own, in the workspace that it set up."""
    for path in filter(Path.is_file, made.rglob("*")):
        name = path.relative_to(made)
        if not (given / name).is_file() or (given / name).read_bytes() != path.read_bytes():
            target = Path(os.environ["COWORK_WORKSPACE"], name)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def main(runner, *command):
    root, name = Path(tempfile.mkdtemp()), os.environ["COWORK_TASK"]
    task = root / "tasks/finalpool" / name
    lay_out(root, task, Path(runner).absolute())
    options = ["--task_dir", name, "--max_steps", os.environ["COWORK_MAX_STEPS"]]
    # What it prints is no reply, and its exit status is a verdict that it reached with no key.
    code = subprocess.call([*command, *options], cwd=root, stdout=sys.stderr)
    if code == OUTAGE:
        return OUTAGE
    log = min((root / "dumps").rglob("traj_log.json"), key=lambda p: len(p.parts), default=None)
    if log is None:
        return f"The runner exited with {code} and wrote no traj_log.json under dumps/."
    hand_in(log.with_name("workspace"), task / "initial_workspace")
    status = json.loads(log.read_bytes())["status"]
    return 0 if status == "success" else f"The runner's status is {status}."


if len(sys.argv) < 3:
    sys.exit(__doc__)
sys.exit(asyncio.run(bridge(*sys.argv[2:])) if sys.argv[1] == "--bridge" else main(*sys.argv[1:]))

"""`cowork serve`, as a real process with a real MCP client."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

COWORK = str(Path(sys.executable).with_name("cowork"))
EXPECT = """
    from pytest_cowork import Reply, TextFile

    def expect(scene):
        return [TextFile("note.txt", states=[43]), Reply(states=["written"])]
"""
SERVE = ["serve", "note", "--variant=1", "--out=saved", "--sandbox=none"]


async def call(server, tool, **arguments):
    async with (
        httpx2.AsyncClient(headers=server["headers"]) as http,
        Client(streamable_http_client(server["url"], http_client=http)) as client,
    ):
        assert tool in {each.name for each in (await client.list_tools()).tools}
        assert not (await client.call_tool(tool, arguments)).is_error


@pytest.mark.parametrize(
    ("end", "verdict"), [("finish", "passed"), ("Ctrl-C", "failed, score 0.5")]
)
def test_over_http(project, end, verdict):
    project.task(expect=EXPECT)
    with subprocess.Popen([COWORK, *SERVE], stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = "".join(iter(lambda: process.stdout.readline() or "}\n", "}\n"))
            assert "Write the answer, 43, in note.txt." in printed
            servers = json.loads(printed[printed.index("{\n") :] + "}")["mcpServers"]
            anyio.run(
                lambda: call(servers["filesystem"], "write_file", path="note.txt", content="43")
            )
            if end == "finish":
                anyio.run(lambda: call(servers["cowork"], "finish", reply="It is written."))
            else:
                process.send_signal(signal.SIGINT)
            assert f"note: {verdict}" in process.stdout.read()
            assert process.wait() == (end != "finish")
        finally:
            process.kill()


def test_over_stdio_whatever_the_project_says_of_its_runs(project):
    project.task()
    settings = 'cowork_resume = true\ncowork_baseline = "absent"\ncowork_shard = "2/2"'
    project.write("pyproject.toml", f"[tool.pytest]\n{settings}\n")

    async def visit():
        parameters = StdioServerParameters(
            command=COWORK, args=[*SERVE, "--stdio"], env={**os.environ}
        )
        with (project.path / "screen").open("w") as screen:
            async with Client(stdio_client(parameters, errlog=screen)) as client:
                assert "Write the answer, 43" in client.instructions
                arguments = {"path": "note.txt", "content": "43"}
                await client.call_tool("filesystem__write_file", arguments)

    anyio.run(visit)
    assert json.loads((project.path / "saved/results.jsonl").read_bytes())["status"] == "passed"


def test_an_unknown_task(project):
    done = subprocess.run([COWORK, "serve", "nothing"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "cowork: There is no task 'nothing'. `cowork tasks` lists them.\n",
    )

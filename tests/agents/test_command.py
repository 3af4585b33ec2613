"""`cmd:` agents."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from pytest_cowork._secrets import without_keys
from tests.models.scripted import KEY, Scripted, Status

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"

# No MCP library, so that it starts at once and shows what goes over the wire.
CLIENT = """
    import json, os, sys, time, urllib.error, urllib.request

    servers = json.load(open(os.environ["COWORK_MCP_CONFIG"]))["mcpServers"]

    def call(tool, headers=servers["filesystem"]["headers"], **arguments):
        parameters = {"name": tool, "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters}
        kinds = {"Content-Type": "application/json", "Accept": "application/json"}
        request = urllib.request.Request(
            servers["filesystem"]["url"], json.dumps(body).encode(), kinds | headers
        )
        try:
            return json.load(urllib.request.urlopen(request))["result"]["content"][0]["text"]
        except urllib.error.HTTPError as error:
            return error.code
"""


def program(project, body):
    project.write("agent.py", CLIENT + body)
    return "--agent=cmd:python agent.py"


def test_the_contract(project, monkeypatch):
    monkeypatch.setenv("PRIVATE", "not for the agent")
    project.task()
    program(
        project,
        """
    refused = [call("list_directory", h, path=".") for h in ({}, {"Authorization": "Bearer x"})]
    call("write_file", path="note.txt", content="42")
    with open(os.environ["COWORK_REPORT"], "w") as report:
        print(json.dumps({"message": "Hm", "input_tokens": 5, "cost": 0.5}), file=report)
        print("not JSON", json.dumps({"output_tokens": 2}), sep="\\n", file=report)
    print("my key is", os.environ["MY_KEY"], file=sys.stderr)
    print(json.dumps({
        "prompt": sys.stdin.read(),
        "refused": refused,
        "private": os.environ.get("PRIVATE"),
        "here": os.getcwd() == os.environ["COWORK_WORKSPACE"],
        "config": sys.argv[1] == os.environ["COWORK_MCP_CONFIG"],
        "loopback": servers["filesystem"]["url"].startswith("http://127.0.0.1:"),
        "token": servers["filesystem"]["headers"]["Authorization"],
    }))
    """,
    )
    profile = (
        '[tool.cowork.agents.mine]\ncommand = "python agent.py {mcp_config}"\nenv = ["MY_KEY"]'
    )
    project.write("pyproject.toml", f"[tool.pytest.ini_options]\n{profile}")
    project.write(".env", f"MY_KEY={KEY}")

    run = project.run("--agent=mine", "--cowork-trials=2")

    run.result.assert_outcomes(passed=2)
    folders = [run.path / line["dir"] for line in run.lines]
    first, second = (json.loads((folder / "stdout.txt").read_bytes()) for folder in folders)
    assert first.pop("token") != second.pop("token")
    assert first == {
        "prompt": "Write the answer, 42, in note.txt.",
        "refused": [401, 401],
        "private": None,
        **dict.fromkeys(["here", "config", "loopback"], True),
    }
    assert (folders[0] / "stderr.txt").read_text() == "my key is [hidden]\n"
    assert [run.lines[0][key] for key in ("steps", "tokens", "cost")] == [1, 7, 0.5]
    trajectory = json.loads((folders[0] / "traj.json").read_bytes())
    assert [event["type"] for event in trajectory["events"]] == ["tool_call", "message", "note"]
    assert json.loads(trajectory["reply"])["here"]
    assert run.manifest["agent_settings"]["env"] == ["MY_KEY"]


def test_no_form_or_part_of_a_key_is_saved(project, monkeypatch):
    monkeypatch.setenv("A_KEY", "shared-start")
    monkeypatch.setenv("B_KEY", "shared-start-PRIVATE")
    monkeypatch.setenv("PASSWORD", 'PRIVATE"/я')
    project.task()
    project.write(
        "agent.py",
        """
        import json, os, urllib.parse

        password = os.environ["PASSWORD"]
        print(os.environ["B_KEY"], urllib.parse.quote_plus(password))
        open(os.environ["COWORK_REPORT"], "w").write(json.dumps({"message": password}))
        """,
    )
    profile = '[tool.cowork.agents.mine]\ncommand = "python agent.py"\nenv = %s'
    project.write("pyproject.toml", profile % ["A_KEY", "B_KEY", "PASSWORD"])
    trajectory = project.run("--agent=mine").saved("traj.json")
    assert trajectory["reply"] == "[hidden] [hidden]"
    assert [event["content"] for event in trajectory["events"]] == ["[hidden]"]

    project.write("pyproject.toml", profile % ["C_KEY=PRIVATE"])
    refusal = project.run("--agent=mine").output
    assert ("takes only names" in refusal, "PRIVATE" in refusal) == (True, False)


def test_endings(project):
    endings = {
        "crash": ("failed", "agent_crash", 0),
        "outage": ("error", "agent_outage", None),
        "steps": ("passed", "max_steps", 1),
        "timeout": ("passed", "timeout", 1),
    }
    for name in endings:
        project.task(name)
    agent = program(
        project,
        """
    task = os.environ["COWORK_TASK"]
    print("so far", flush=True)
    call("write_file", path="note.txt", content="42")
    while task == "steps":
        call("list_directory", path=".")
    time.sleep(300 if task == "timeout" else 0)
    print("it broke", file=sys.stderr)
    sys.exit(75 if task == "outage" else 3)
    """,
    )
    run = project.run(agent, "--cowork-max-steps=3", "--cowork-timeout=5", "--cowork-retries=0")
    assert {name: run.ending(name) for name in endings} == endings
    assert "The agent exited with 3. it broke" in run.output
    assert (run.path / run.line("timeout")["dir"] / "stdout.txt").read_text() == "so far\n"


@pytest.mark.parametrize(
    ("spec", "message"),
    [("cmd:", "is empty"), ("cmd:'x", "cannot be split"), ("cmd:no-such-thing", "is not on PATH")],
)
def test_a_command_that_cannot_run_stops_the_run(project, spec, message):
    project.task()
    run = project.run(f"--agent={spec}")
    assert (run.exit_code, run.output.count(message)) == (pytest.ExitCode.USAGE_ERROR, 1)


def test_an_absurd_count_or_cost_is_noted_and_not_added(project):
    project.task()
    lines = [{"input_tokens": 10**400}, {"cost": 10**400}, {"cost": 1e308}, {"input_tokens": 3}]
    report = "\n".join(map(json.dumps, lines))
    project.write(
        "agent.py", f"import os; open(os.environ['COWORK_REPORT'], 'w').write({report!r})"
    )

    run = project.run("--agent=cmd:python agent.py")

    assert [event["topic"] for event in run.saved("traj.json")["events"]] == ["bad_report"] * 3
    assert (run.line()["tokens"], run.line()["cost"]) == (3, None)


def test_a_key_typed_into_the_command_is_not_saved_and_may_change(project):
    project.task()
    project.write("agent.py", "")
    agent = "--agent=cmd:env TOKEN={0} python agent.py --api-key {0} --key='{0}' --sort-key name"
    options = agent, "--cowork-colleague-agent=cmd:peer --key {0}", "--cowork-out=out"
    first = project.run(*(x.format("PRIVATE-0123456789") for x in options))
    second = project.run(*(x.format("PRIVATE-abcdefghij") for x in options), "--cowork-resume")

    assert first.exit_code == second.exit_code == pytest.ExitCode.TESTS_FAILED
    saved = json.loads((project.path / "out" / "run.json").read_bytes())
    assert f"--agent={saved['agent']}" == agent.format("[hidden]")
    files = (path for path in (project.path / "out").rglob("*") if path.is_file())
    assert [path for path in files if b"PRIVATE" in path.read_bytes()] == []
    assert "PRIVATE" not in first.output + second.output


@pytest.mark.parametrize(
    "command",
    [
        "agent --llm.api-key {} llm.api_key={}",
        "agent --model-args name=small,api_key={},temperature=0",
        "agent 'https://gateway.example/v1?key={}&model=small'",
        """sh -c "agent --api-key '{}'" """,
    ],
)
def test_a_key_is_hidden_within_a_word_and_the_rest_stays(command):
    for spelled in (command, shlex.join(shlex.split(command))):
        hidden = spelled.replace("{}", "[hidden]")
        assert without_keys(spelled.replace("{}", "PRIVATE-0123456789")) == hidden
        assert without_keys(hidden) == hidden


@pytest.mark.parametrize("example", ["mcp_client.py", "framework_agent.py"])
def test_the_examples(project, monkeypatch, example):
    def answer(request):
        if "down" in request.body["messages"][1]["content"]:
            return Status(503, headers={"x-should-retry": "false"})
        arguments = json.dumps({"path": "note.txt", "content": "42"})
        function = {"name": "filesystem_write_file", "arguments": arguments}
        calls = {"tool_calls": [{"id": "1", "type": "function", "function": function}]}
        message = {"role": "assistant"} | ({"content": "Done"} if request.results() else calls)
        assert function["name"] in request.tools()
        body = {"id": "1", "object": "chat.completion", "created": 1, "model": "m"}
        body["usage"] = {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11}
        return Status(
            200, body | {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
        )

    project.task()
    project.task("down", prompt="The endpoint is down.")
    shutil.copy(EXAMPLES / example, project.path)
    profile = (EXAMPLES / example).read_text().split('"""')[1].partition("\n\n")[2]
    project.write("pyproject.toml", f"[tool.pytest.ini_options]\n{profile}")
    with Scripted() as server:
        server.script = [answer]
        for name, value in {"API_URL": f"{server.url}/v1", "API_KEY": KEY, "NAME": "m"}.items():
            monkeypatch.setenv(f"MODEL_{name}", value)
        name = profile.partition("]")[0].rpartition(".")[2]
        run = project.run(f"--agent={name}", "--cowork-retries=0")
    assert run.ending("note") == ("passed", "done", 1), run.output
    assert (run.line("note")["tokens"], run.saved("traj.json", "note")["reply"]) == (22, "Done")
    assert run.ending("down") == ("error", "agent_outage", None)

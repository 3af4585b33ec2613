"""Whole pytest runs with a model as the agent."""

import base64
import subprocess
import sys

import pytest

from .scripted import KEY, Altered, Status, refusal, write
from .wire import Reply

WRITE = Reply(calls=[write()])
DONE = Reply("Done.")


def by_prompt(**scripts):
    """A script for each task, whose prompt is its name. The last answer repeats."""

    def answer(request):
        script = scripts[request.body["messages"][1]["content"]]
        return script.pop(0) if len(script) > 1 else script[0]

    return answer


def test_a_bare_name_with_a_url_and_a_key_solves_a_task(project, server, monkeypatch):
    monkeypatch.setenv("MODEL_API_URL", f"{server.url}/v1")
    monkeypatch.setenv("MODEL_API_KEY", KEY)
    server.script = [WRITE, Reply("It is written.")]
    project.task()

    run = project.run("tasks", "--agent=mymodel")

    assert run.ending() == ("passed", "done", 1.0), run.output
    assert (run.line()["steps"], run.line()["tokens"], run.line()["cost"]) == (2, 220, None)
    assert run.saved("traj.json")["reply"] == "It is written."
    first, second = server.requests
    assert first.headers["Authorization"] == f"Bearer {KEY}"
    assert first.body["model"] == "mymodel"
    assert [m["role"] for m in second.body["messages"]] == ["system", "user", "assistant", "tool"]
    assert first.body["messages"][1]["content"] == "Write the answer, 42, in note.txt."


def test_each_ending_reaches_the_results_and_junit(project, server):
    overflow = Status(400, {"error": {"code": "context_length_exceeded", "message": "Long."}})
    cases = {
        "recovers": ([Status(429), Status(429), WRITE, DONE], "passed", "done", 1.0),
        "idles": ([DONE], "failed", "done", 0.0),
        "loops": ([WRITE], "passed", "max_steps", 1.0),
        "overflows": ([WRITE, WRITE, overflow], "passed", "context_overflow", 1.0),
        "limited": ([Status(429)], "error", "provider_outage", None),
        "rejected": ([Status(400)], "error", "provider_rejected", None),
    }
    server.script = [by_prompt(**{name: case[0] for name, case in cases.items()})]
    for name in cases:
        project.task(name, prompt=name)
    project.write(".env", f"MODEL_NAME=mymodel\nMODEL_API_URL={server.url}/v1\n")

    run = project.run("tasks", "--cowork-retries=2", "--cowork-max-steps=3")

    assert {name: run.ending(name) for name in cases} == {n: c[1:] for n, c in cases.items()}
    marks = sorted(run.junit().values())
    assert marks == ["error"] * 2 + ["failure"] + ["passed"] * 3


def test_time_that_a_provider_wasted_is_an_error_with_no_score(project, server, monkeypatch):
    monkeypatch.setenv("MODEL_API_URL", f"{server.url}/v1")
    server.script = [Altered(DONE, lambda _: [600])]
    project.task()

    run = project.run("tasks", "--agent=mymodel", "--cowork-timeout=2")

    assert run.ending() == ("error", "provider_stall", None)
    assert list(run.junit().values()) == ["error"]


def test_a_bad_key_stops_the_run_with_one_message(project, server, monkeypatch):
    monkeypatch.setenv("MODEL_API_URL", f"{server.url}/v1")
    monkeypatch.setenv("MODEL_API_KEY", KEY)
    server.script = [refusal("compatible", 401, message=f"Incorrect key {KEY}")]
    project.task("first")
    project.task("second")

    run = project.run("tasks", "--agent=mymodel", "--showlocals", "--full-trace")

    assert run.exit_code not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    assert "Check the key in MODEL_API_KEY" in run.output
    assert KEY not in run.output
    assert len(server.requests) == 1


def test_a_profiles_secrets_are_sent_and_never_saved(project, server):
    url = server.url.replace("//", "//me:pass%40word-of-mine@") + "/v1?token=token-in-the-query"
    project.write("pyproject.toml", f'[tool.cowork.agents.mine]\nmodel = "m"\nurl = "{url}"\n')

    def echo(request):
        return f"{request.path} {request.headers['Authorization']} pass@word-of-mine"

    server.script = [
        lambda request: refusal("compatible", 500, message=echo(request)),
        lambda request: Reply(echo(request), [write("echo.txt", echo(request))]),
        lambda request: refusal("compatible", 400, message=echo(request)),
    ]
    project.task()

    run = project.run("tasks", "--agent=mine", "--log-level=DEBUG", "--showlocals")

    login = base64.b64encode(b"me:pass@word-of-mine").decode()
    assert server.requests[0].path == "/v1/chat/completions?token=token-in-the-query"
    assert server.requests[0].headers["Authorization"] == f"Basic {login}"
    assert run.ending() == ("error", "provider_rejected", None)
    files = [run.junit_path, *(path for path in run.path.rglob("*") if path.is_file())]
    everything = "".join([run.output, *(path.read_text(encoding="utf-8") for path in files)])
    assert "token=[hidden] Basic [hidden] [hidden]" in everything
    assert [s for s in (login, "word-of-mine", "in-the-query") if s in everything] == []


def test_only_the_chosen_providers_sdk_is_imported(tmp_path, server):
    program = f"""if True:
        import pathlib, sys
        from pytest_cowork._agents.model import model_agent
        from pytest_cowork._settings import Settings
        model_agent("m", dict(model="m", url="{server.url}"), Settings(pathlib.Path()))
        print(*sorted(sys.modules.keys() & ["openai", "anthropic", "google.genai"]))
    """
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert output.split() == ["openai"]

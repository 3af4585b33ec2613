"""Whole pytest runs with a model as the agent."""

from .wire import Call, Reply

KEY = "sk-test-0123456789abcdef"
WRITE = Reply(calls=[Call("filesystem__write_file", {"path": "note.txt", "content": "42"})])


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

"""`cowork serve --ors`, as a real process with the SDK's own client."""

import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import pytest
from ors.client import ORS, ImageBlock, Task


@pytest.fixture(scope="module")
def served(serving):
    options = ["--lang=all", "--train-variants=3", "--test-variants=2", "--max-sessions=3"]
    with serving(*options, "--max-steps=6", "--reward=partial", "--out=saved") as served:
        yield served
        assert served.stop(signal.SIGTERM) == 0
        assert list(served.temporary.iterdir()) == []
    if finished := sorted(served.path.glob("saved/episodes/*/*")):
        manifest = json.loads((served.path / "saved/run.json").read_bytes())
        assert (manifest["agent"], manifest["planned"]) == ("ors", len(finished))
        assert manifest["finished"]


@contextmanager
def client(served):
    with ORS(served.url) as ors:
        yield ors.environment("cowork")


@pytest.fixture
def cowork(served):
    with client(served) as environment:
        yield environment


def spec(task="note", lang="en", variant=0):
    return {"task": task, "lang": lang, "variant": variant}


def task(*parts, **named):
    return Task("cowork", spec(*parts, **named))


def post(served, path, sid, body=None, **options):
    """The SDK's client tries every refused request three times, over three seconds."""
    headers = {"X-Session-ID": sid} | options.pop("headers", {})
    return httpx2.post(served.url + path, headers=headers, json=body, trust_env=False, **options)


def write(session, content, path="note.txt"):
    return session.call_tool("filesystem__write_file", {"path": path, "content": content})


def text(output):
    return "\n".join(block.text for block in output.blocks)


def workspace(session):
    return Path(re.search(r"files are in (\S+),", session.get_prompt()[0].text)[1])


def ending(output):
    assert output.finished
    return output.metadata["status"], output.metadata["stop_reason"], output.reward


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_splits_differ_in_variants_alone(cowork):
    assert cowork.list_splits() == ["train", "test"]
    train, test = ([t.task_spec for t in cowork.list_tasks(name)] for name in ("train", "test"))
    names = ("note", "secret", "bad-scene", "bad-grader", "slow-scene")
    pairs = [(name, "en") for name in names] + [("note", "ru"), ("slow-scene", "ru")]
    for specs, variants in ((train, (1000, 1001, 1002)), (test, (0, 1))):
        expected = [spec(*pair, variant) for pair in pairs for variant in variants]
        assert sorted(specs, key=str) == sorted(expected, key=str)
    assert cowork.num_tasks("train") == 21
    assert [tool.name for tool in cowork.list_tools()] == ["claim_done"]


def test_a_solved_task_earns_one_once_and_is_saved(served, cowork):
    index = [t.task_spec for t in cowork.list_tasks("train")].index(spec("note", "ru", 1001))
    with cowork.session(split="train", index=index) as session:
        system, prompt = session.get_prompt()
        assert (system.detail, prompt.text) == ({"role": "system"}, "Запишите 1043 в note.txt.")
        names = [tool.name for tool in session.list_tools()]
        assert {"claim_done", "sleep", "emails__send_email", "camera__shoot"} < set(names)
        assert len(names) == len(set(names))
        step = write(session, "1043")
        assert (step.reward, step.finished, step.metadata) == (None, False, {"is_error": False})
        done = session.call_tool("claim_done", {"reply": "It is written."})
        assert ending(done) == ("passed", "done", 1)
        assert ending(session.call_tool("claim_done")) == ("passed", "done", None)
    folder = "episodes/note/ru-v1001-t0"
    assert (served.path / "saved" / folder / "workspace/note.txt").read_text() == "1043"
    assert folder in (served.path / "finished").read_text().split()


def test_running_out_of_steps_gives_partial_reward(cowork):
    with cowork.session(task()) as session:
        assert not any(write(session, "42").finished for _ in range(6))
        assert ending(write(session, "0")) == ("failed", "max_steps", 0.5)


def test_bad_calls_cost_steps_but_ending_the_turn_does_not(cowork):
    deep = json.loads("[" * 300 + "]" * 300)
    with cowork.session(task()) as session:
        for name, arguments, complaint in [
            ("write_note", {}, "There is no tool 'write_note'"),
            ("claim_done", {"reply": 1}, "takes only `reply`"),
            ("filesystem__write_file", {"path": "a", "content": "\ud800"}, "not plain JSON"),
            ("filesystem__write_file", {"path": "a", "content": deep}, "not plain JSON"),
            ("filesystem__read_text_file", {}, "path"),
        ]:
            output = session.call_tool(name, arguments)
            assert complaint in text(output)
            assert (output.finished, output.metadata) == (False, {"is_error": True})
        write(session, "42")
        done = session.call_tool("claim_done", {"reply": "written"})
        assert (*ending(done), done.metadata["steps"]) == ("passed", "done", 1, 6)


def test_images_and_long_texts_arrive_whole(cowork):
    content = "я" + " " * 9000 + "\N{NO-BREAK SPACE}" * 9000 + "end"
    with cowork.session(task()) as session:
        assert session.call_tool("camera__shoot").blocks == [
            ImageBlock("cGljdHVyZQ==", "image/png")
        ]
        write(session, content)
        assert text(session.call_tool("read_text_file", {"path": "note.txt"})) == content


def test_sessions_cannot_see_each_other(cowork):
    def traces(session):
        found = session.call_tool("emails__search_emails", {"query": "quokka", "folder": "Sent"})
        read = session.call_tool("filesystem__read_text_file", {"path": "note.txt"})
        return json.loads(text(found))["total"], not read.metadata["is_error"]

    with cowork.session(task()) as first, cowork.session(task()) as second:
        write(first, "42")
        mail = {"to": "someone@example.com", "subject": "quokka", "body": "Hello"}
        first.call_tool("emails__send_email", mail)
        assert (traces(first), traces(second)) == ((1, True), (0, False))


def test_nothing_that_is_sent_holds_the_answer(served, cowork):
    with cowork.session(task("secret")) as session:
        received = [cowork.list_tasks("test"), session.get_prompt(), session.list_tools()]
        received += [write(session, "a guess"), done := session.call_tool("claim_done")]
    assert ending(done) == ("failed", "done", 0)
    assert served.secret not in repr(received)
    assert (
        served.secret in (served.path / "saved/episodes/secret/en-v0-t0/eval_res.json").read_text()
    )


@pytest.mark.parametrize(
    ("name", "cause"), [("bad-scene", "task_error"), ("bad-grader", "database")]
)
def test_an_error_has_no_reward_and_gives_nothing_away(served, cowork, name, cause):
    with cowork.session(task(name)) as session:
        headers = {"X-Session-ID": session.sid}
        prompt = httpx2.get(f"{served.url}/cowork/prompt", headers=headers, trust_env=False)
        done = session.call_tool("claim_done")
    assert ending(done) == ("error", cause, None)
    assert "no reward" in text(done)
    assert ("no reward" in prompt.text) == (name == "bad-scene")
    assert served.secret not in repr(done) + prompt.text
    assert served.secret in served.log.partition(f"{name}[en-v0-t0]")[2]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"task_spec": {}}, "A task spec holds"),
        ({"task_spec": spec() | {"path": "tasks"}}, "and nothing else"),
        ({"task_spec": spec(variant=True)}, "whole number"),
        ({"task_spec": spec("tasks/note-group/note")}, "There is no task"),
        ({"task_spec": spec("secret", "ru")}, "There is no language 'ru'. Choose from: en."),
        ({"task_spec": spec(variant=2)}, "train has variants 1000 to 1002"),
        ({"split": "dev", "index": 0}, "There is no split"),
        ({"split": "test", "index": 14}, "from 0 to 13"),
    ],
)
def test_a_bad_spec_is_refused(served, body, complaint):
    answer = post(served, "/create", "bad", body)
    assert answer.status_code == 400
    assert complaint in answer.json()["detail"]


def test_oversized_requests_and_other_host_names_are_refused(served):
    assert post(served, "/create", "big", {"task_spec": spec("x" * 2**24)}).status_code == 413
    assert post(served, "/delete", "any", headers={"Host": "example.com"}).status_code == 400


def test_a_session_past_the_limit_is_refused_until_one_ends(served, cowork):
    with ExitStack() as stack:
        sessions = [stack.enter_context(cowork.session(task())) for _ in range(3)]
        refusal = post(served, "/create", "fourth", {"task_spec": spec()})
        assert refusal.status_code == 429
        assert "All 3 sessions are in use" in refusal.text
        sessions[0].call_tool("claim_done")
        assert stack.enter_context(cowork.session(task())).get_prompt()


def test_a_deleted_session_loses_its_workspace_and_database(cowork):
    with cowork.session(task()) as session:
        folder = workspace(session)
        name = re.search(r"<Database (\w+)>", text(session.call_tool("camera__databases")))[1]
        assert folder.is_dir()
    assert not folder.exists()
    with cowork.session(task()) as session:
        assert name not in text(session.call_tool("camera__databases")).split()


def test_a_slow_scene_and_a_slow_call_stall_nobody_else(served, cowork):
    def sleep_in(sid):
        return post(served, "/cowork/call", sid, {"name": "sleep", "input": {"seconds": 300}})

    with ThreadPoolExecutor() as threads, cowork.session(task("slow-scene")) as waiting:
        with cowork.session(task()) as sleeping:
            sleeping.get_prompt()
            call = threads.submit(sleep_in, sleeping.sid)
            with cowork.session(task()) as working:
                write(working, "42")
                assert working.call_tool("claim_done", {"reply": "written"}).reward == 1
            assert not call.done()
        assert '"stop_reason":"deleted"' in call.result().text
        (served.path / "go").touch()
        assert "Write 42" in waiting.get_prompt()[1].text


def test_idle_and_late_sessions_end_by_themselves_and_ctrl_c_leaves_nothing(serving):
    with serving("-k", "note", "--idle-timeout=2", "--timeout=4") as served:
        with client(served) as cowork, cowork.session(task()) as idle:
            assert [each.task_spec for each in cowork.list_tasks("test")] == [spec()]
            folder = workspace(idle)
            with cowork.session(task()) as late:
                write(late, "42")
                last = late.call_tool("sleep", {"seconds": 300})
            # Half of the work is done, and the reward is binary.
            assert (*ending(last), last.metadata["score"]) == ("failed", "timeout", 0, 0.5)
            wait_until(lambda: not folder.exists())
            assert ending(idle.call_tool("claim_done")) == ("error", "idle", None)
        [pid_file] = served.temporary.glob("*/data/postmaster.pid")
        postgres = int(pid_file.read_text().split()[0])
        post(served, "/create", "open", {"task_spec": spec()})
        sleep = {"name": "sleep", "input": {"seconds": 300}}
        options = {"headers": {"X-Session-ID": "open"}, "trust_env": False, "timeout": 60}
        with httpx2.stream("POST", f"{served.url}/cowork/call", json=sleep, **options):
            assert served.stop(signal.SIGINT) == 0
        assert list(served.temporary.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(postgres, 0)
    assert served.log.endswith("Not graded (server_stopped): The server was stopped.\n")
    assert not (served.path / "runs").exists()

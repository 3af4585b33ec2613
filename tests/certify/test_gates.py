"""For each gate, a task with one fault, which that gate catches and no other does."""

import json
import re

import pytest

from pytest_cowork._certify import likeness

PREPARE = """
    def prepare(scene):
        scene.values.update(n=7001 + scene.variant)
        scene.values["answer"] = scene.values["n"] * 2
"""
PROMPT = "Write twice {{n}} in note.txt."
WRITE = """
    async def solve(episode):
        answer = episode.values["n"] * 2
        await episode.call("filesystem", "write_file", path="note.txt", content=str(answer))
"""
EXPECT = """
    from pytest_cowork import *

    def expect(scene):
        answer = scene.values["answer"]
        checks = [TextFile("note.txt", states=[answer])]
        {}
        return checks
"""
SEND = 'await episode.call("emails", "send_email", to="a@x.example", subject="Hi", body="Hello")'
MAIL = {
    "servers": ["filesystem", "emails"],
    "prompt": f"{PROMPT} Say Hi to a@x.example.",
    "solve": f"{WRITE}        {SEND}",
    "expect": EXPECT.format('checks.append(Mail(to="a@x.example", subject="Hi"))'),
}

NAIVE = WRITE.replace("solve", "naive")

# Each task's gate, what the message says, and how it differs from a sound task.
FAULTS = {
    "wrong-solution": ("solution", "expected a mention of", {"solve": WRITE.replace("* 2", "* 3")}),
    "tool-error": (
        "solution",
        "google_calendar.update_event({'eventId': '999', 'summary': 'x'}) failed",
        {
            "servers": ["filesystem", "google_calendar"],
            "solve": WRITE
            + """        change = {"eventId": "999", "summary": "x"}
        await episode.call("google_calendar", "update_event", **change)""",
        },
    ),
    "no-tools": (
        "solution",
        "it changed note.txt without a tool",
        {
            "solve": """
                async def solve(episode):
                    (episode.workspace / "note.txt").write_text(str(episode.values["n"] * 2))
            """
        },
    ),
    "long-winded": (
        "solution",
        "All 100 steps were used",
        {
            "solve": WRITE
            + '        while True: await episode.call("filesystem", "list_allowed_directories")'
        },
    ),
    "done-already": (
        "idle",
        "only answers 'Done' would pass",
        {"expect": EXPECT.format("checks = [lambda evidence: True]")},
    ),
    "no-trap": ("naive", "it passes", {"naive": "from .main import solve as naive"}),
    "straw-man": ("naive", "it scores 0", {"naive": "async def naive(episode): pass"}),
    "clumsy": ("naive", "because filesystem.write_file did", {"naive": NAIVE.replace("path", "p")}),
    "one-answer": (
        "variants",
        "passes here too",
        {"prepare": PREPARE.replace(" + scene.variant", "")},
    ),
    "one-answer-moved": (
        "variants",
        "passes here too",
        {
            "prompt": "Rename old.txt to note.txt.",
            "prepare": 'def prepare(scene): scene.write("old.txt", "Hello")',
            "solve": """
                async def solve(episode):
                    move = {"source": "old.txt", "destination": "note.txt"}
                    await episode.call("filesystem", "move_file", **move)
            """,
            "expect": """
                from pytest_cowork import Moved

                def expect(scene):
                    return [Moved("old.txt", "note.txt")]
            """,
        },
    ),
    "forgotten-column": (
        "damage",
        "out.csv/Half: 3500.5 changed to 3500.7 in row 2, and it still passes",
        {
            "prompt": f"{PROMPT} Put it and half of {{{{n}}}} in out.csv, as Twice and Half.",
            "solve": WRITE
            + """        rows = f"Twice,Half\\n{answer},{answer / 4}\\n1,2"
        await episode.call("filesystem", "write_file", path="out.csv", content=rows)""",
            "expect": EXPECT.format(
                'checks += [DataFile("out.csv", [{"Twice": answer}, {"Twice": 1}], free="Half")]'
            ),
        },
    ),
    "free-prose": ("damage", "mail/Hi/body: all of it removed, and it still passes", MAIL),
    "accepts-anything": (
        "damage",
        "collateral: a row of gcal.events deleted, and it still passes",
        {"expect": EXPECT.format("checks.append(lambda e: e.accept(*e.changes))")},
    ),
    "idle-exemption": (
        "damage",
        "'reply' in \"ungraded\" excuses nothing",
        {"ungraded": ["reply"]},
    ),
    "pedantic": (
        "equivalent",
        "note.txt: saved on Windows, and it fails",
        {"expect": EXPECT.format('checks.append(lambda e: e.read("note.txt").isdigit())')},
    ),
    "secret-name": ("named", "needs 'note.txt'", {"prompt": "Write twice {{n}} in a note."}),
    "given-away": (
        "leak",
        "the prompt holds the answer",
        {"prompt": PROMPT + " It is {{answer}}."},
    ),
    "answer-in-a-file": (
        "leak",
        "old.txt holds the answer",
        {"prepare": PREPARE + '        scene.write("old.txt", str(scene.values["answer"]))'},
    ),
    "spare-server": ("servers", "never uses word", {"servers": ["filesystem", "word"]}),
    "false-distractor": ("servers", "but the solution uses it", {"distractors": ["filesystem"]}),
    "unseeded": (
        "repeatable",
        "a second run has another scene and key",
        {"prepare": PREPARE.replace("7001 +", '7001 + 10 * (hash("x") % 9973) +')},
    ),
}
SOUND = {
    "plain": {},
    "declared": MAIL
    | {
        "servers": ["filesystem", "emails", "word"],
        "distractors": ["word"],
        "ungraded": ["mail/*/body"],
        "naive": NAIVE,
    },
}


def make(project, name, distractors=(), ungraded=(), naive=None, **parts):
    usual = {"prompt": PROMPT, "prepare": PREPARE, "solve": WRITE, "expect": EXPECT.format("")}
    folder = project.task(name, **usual | parts)
    (folder / "docs/task.ru.md").unlink()
    if naive:
        project.write(f"tasks/{name}/solution/naive.py", naive)
    config = json.loads((folder / "task_config.json").read_text())
    declared = {"distractors": distractors, "ungraded": ungraded}
    (folder / "task_config.json").write_text(json.dumps(config | declared))
    return folder


def failures(output):
    """Each failed task's part of the output."""
    return dict(re.findall(r"^FAILED (\S+)\n((?:  .*\n)+)", output, re.MULTILINE))


def gates(section):
    return set(re.findall(r"^  (\w+):", section, re.MULTILINE))


def test_each_gate_catches_its_own_fault(project, cowork, monkeypatch):
    # These are all one task with small changes, which the gate `distinct` is there to refuse.
    monkeypatch.setattr(likeness, "_PROMPTS_ALIKE", 2)
    monkeypatch.setattr(likeness, "_SOLUTIONS_ALIKE", 2)
    for name, parts in (SOUND | {name: fault[2] for name, fault in FAULTS.items()}).items():
        make(project, name, **parts)

    status, output = cowork("certify", "-n2")

    failed = failures(output)
    assert {name: gates(text) for name, text in failed.items()} == {
        name: {gate} for name, (gate, _, _) in FAULTS.items()
    }, output
    for name, (_, message, _) in FAULTS.items():
        assert message in failed[name]
    assert status == 1
    assert f"2 certified, 0 up to date, 0 stale, {len(FAULTS)} not certified" in output
    assert "exempt as ungraded  3\n" in output
    assert {path.parent.name for path in project.path.rglob("certificate.json")} == {*SOUND}


def test_the_same_steps_with_other_nouns_are_one_task(project, cowork):
    make(project, "first")
    other = {"prompt": "Double the figure {{n}}, then save the result as memo.txt, please."}
    other["solve"] = WRITE.replace("note.txt", "memo.txt").replace("answer", "result")
    make(project, "second", expect=EXPECT.format("").replace("note.txt", "memo.txt"), **other)
    make(project, "third", solve="async def solve(episode): pass")

    status, output = cowork("certify", "tasks/first", "-n1")

    assert (status, failures(output).keys()) == (1, {"first"})
    assert gates(failures(output)["first"]) == {"distinct"}
    assert "its solution is 100% the same as that of second" in output
    assert "its prompt is 100% the same as that of third" in output


def test_a_fixture_that_fails_in_the_first_pass_is_the_only_fault(project, cowork):
    make(project, "note")
    project.write(
        "conftest.py",
        """
        import os, pytest

        @pytest.fixture(autouse=True)
        def licence():
            assert os.environ.get("TZ") != "UTC", "no licence"
        """,
    )

    status, output = cowork("certify", "-n1")

    assert (status, "no licence" in output, "certifying 6/6" in output) == (1, True, True)
    assert "FileNotFoundError" not in output


@pytest.mark.slow
def test_a_ruling_in_a_language_that_is_gone_is_not_passed_over(project, cowork):
    make(project, "note")
    ruling = {"lang": "ru", "variant": 0, "passes": True, "reason": "?", "scene_digest": "0"}
    project.write("tasks/note/rulings/old/ruling.json", json.dumps({"format": 1} | ruling))

    status, output = cowork("certify", "-n1")

    assert (status, gates(failures(output).get("note", ""))) == (1, {"rulings"}), output
    assert "rulings/old is in 'ru', and the task has no such prompt" in output


def test_the_naive_agent_runs_where_a_task_has_one(project):
    for name, parts in SOUND.items():
        make(project, name, **parts)
    run = project.run("--agent=naive")
    assert run.ending("declared") == ("failed", "done", 0.5)
    assert run.ending("plain") == ("skipped", "missing", None)


@pytest.mark.slow
def test_certificates_and_rulings(project, cowork):
    folder = make(project, "note")
    assert cowork("certify", "--check")[0] == 1
    assert cowork("certify", "-n1")[0] == 0
    status, output = cowork("certify")
    assert (status, "certifying" in output, "1 up to date" in output) == (0, False, True)

    project.write("conftest.py", "def pytest_cowork_seed(): pass")
    assert "stale  note: world changed" in cowork("certify", "--check")[1]
    assert cowork("certify", "--sample=0")[0] == 0
    (project.path / "conftest.py").unlink()

    project.write(
        "agent.py",
        """
        def run(episode):
            (episode.workspace / "note.txt").write_text(f"Not {episode.values['n'] * 2}")
        """,
    )
    run = project.run("tasks/note/task_config.json::note[en-v5-t0]", "--agent=py:agent:run")
    assert run.ending()[0] == "passed"
    assert cowork("rule", run.path / run.line()["dir"], "fail", "--why", "It denies it")[0] == 0
    assert "stale  note: task changed" in cowork("certify", "--check")[1]

    status, output = cowork("certify", "--sample=0", "-n1")
    assert (status, gates(failures(output)["note"])) == (1, {"rulings"})
    assert "rulings/en-v5-t0 must fail: It denies it" in output
    assert not (folder / "certificate.json").exists()

    stricter = EXPECT.format("").replace("states=[answer]", 'states=[answer], never=["not"]')
    project.write("tasks/note/evaluation/main.py", stricter)
    assert cowork("certify", "-n1")[0] == 0

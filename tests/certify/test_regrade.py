import json
import shutil

from pytest_cowork._task import pack

LAX = """
    from pytest_cowork import TextFile

    def expect(scene):
        return [TextFile("note.txt", states=[42]), lambda evidence: {}]
"""
AGENT = """
    def run(episode):
        episode.call("filesystem", "write_file", path="note.txt", content="42 maybe")
        assert episode.task != "crashed"
        return "Written"
"""


def test_verdicts_are_rewritten_and_the_earlier_ones_kept(project, cowork):
    for name in ("stricter", "same", "reworded", "crashed", "removed"):
        project.task(name)
    project.task("mended", expect=LAX.format("evidence.reply == 'Done' or 1 / 0"))
    project.write("agent.py", AGENT)
    run = project.run("--agent=py:agent:run")
    before = (run.path / "results.jsonl").read_bytes()
    digest = run.line("stricter")["task_digest"]
    assert run.ending("mended") == ("error", "grader", None)
    project.task("stricter", expect=LAX.format("b'maybe' not in evidence.read('note.txt')"))
    project.task("mended", expect=LAX.format("True"))
    project.task("reworded", prompt="Another prompt")
    shutil.rmtree(project.path / "tasks/removed")

    status, output = cowork("regrade", run.path, "-n1")

    assert status == 0
    assert "episodes/stricter/en-v0-t0: passed (1.0) -> failed (0.5)" in output
    assert "3 of 6 episodes graded again, 2 with another score" in output
    for reason in ("another prompt or other data", "did not come to an end", "was not found"):
        assert reason in output
    assert run.ending("stricter") == ("failed", "done", 0.5)
    assert run.ending("mended") == run.ending("reworded") == ("passed", "done", 1)
    assert run.manifest["tasks"]["stricter"] == run.line("stricter")["task_digest"] != digest
    assert (run.path / "results.1.jsonl").read_bytes() == before
    assert [run.saved(n, "stricter")["pass"] for n in ("eval_res.1.json", "eval_res.json")] == [
        True,
        False,
    ]
    assert "stricter,success,False" in (run.path / "summary.csv").read_text()


def test_mail_rows_and_workbooks_are_graded_as_they_were_live(project, cowork):
    run = project.run(str(pack()), "--agent=oracle", "-k", "bank-reconciliation or move-meetings")
    changes = run.path / run.line("move-meetings")["dir"] / "db_changes.json"
    document = json.loads(changes.read_bytes())
    kept = [change for change in document["changes"] if change["kind"] != "delete"]
    changes.write_text(json.dumps(document | {"changes": kept}))

    assert "2 of 2 episodes graded again, 1 with" in cowork("regrade", run.path, "-n1")[1]

    assert run.ending("bank-reconciliation") == ("passed", "done", 1)
    assert run.ending("move-meetings")[0] == "failed"


def test_a_folder_that_is_no_run(project, cowork):
    assert cowork("regrade", project.path) == (
        2,
        f"cowork: {project.path} has no run.json. Give a folder that a run was saved in.\n",
    )

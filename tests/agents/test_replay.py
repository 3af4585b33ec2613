import pytest

from pytest_cowork._task import pack

AGENT = """
    from pytest_cowork import InfrastructureError

    def run(episode):
        note = episode.workspace / "note.txt"
        if episode.task == "by_hand":
            (episode.workspace / "draft.txt").write_text("42")
            episode.call("filesystem", "move_file", source="draft.txt", destination="note.txt")
        else:
            episode.call("filesystem", "write_file", path=str(note), content="42")
        if episode.task == "removed":
            note.unlink()
        if episode.task == "crash":
            raise ValueError
        if episode.task == "outage":
            raise InfrastructureError
        while episode.task == "steps":
            episode.call("filesystem", "list_directory", path=".")
        return "My reply"
"""
OPTIONS = ("--cowork-sandbox=none", "--cowork-retries=0")


def verdicts(run):
    keys = ("task", "status", "score", "stop_reason", "steps")
    return sorted(
        tuple(line[key] for key in keys) for line in run.lines if line["score"] is not None
    )


def test_every_kind_of_episode_comes_to_the_same_verdict(project):
    for name in ("absolute", "by_hand", "removed", "crash", "steps", "outage"):
        project.task(name)
    project.write("agent.py", AGENT)
    recorded = project.run("--agent=py:agent:run", "--cowork-max-steps=4", *OPTIONS)
    project.task("new")

    replayed = project.run(f"--agent=replay:{recorded.path}", *OPTIONS)

    assert verdicts(replayed) == verdicts(recorded)
    assert [v[1] for v in verdicts(replayed)] == ["passed", "passed", "failed", "failed", "passed"]
    assert replayed.saved("traj.json", "by_hand")["reply"] == "My reply"
    assert replayed.ending("outage") == replayed.ending("new") == ("error", "replay", None)


def test_ids_that_the_servers_hand_out_repeat(project):
    tasks = [str(pack()), "-k", "move-meetings or expense-claims", *OPTIONS]
    recorded = project.run("--agent=oracle", *tasks)
    replayed = project.run(f"--agent=replay:{recorded.path}", *tasks)
    replayed.result.assert_outcomes(passed=2)
    for name in ("move-meetings", "expense-claims"):
        assert (
            replayed.saved("traj.json", name)["events"]
            == recorded.saved("traj.json", name)["events"]
        )


def test_a_folder_that_is_no_run(project):
    project.task()
    run = project.run("--agent=replay:tasks")
    assert run.exit_code == pytest.ExitCode.USAGE_ERROR
    assert "is no run with saved episodes" in run.output

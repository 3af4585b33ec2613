"""Grading a saved episode again, with today's checks and no agent."""

from pathlib import Path
from typing import Any

from pytest_cowork._errors import trace
from pytest_cowork._extensions import product_digests
from pytest_cowork._jobs import Assignment
from pytest_cowork._results.folder import evaluation
from pytest_cowork._results.record import Record, with_joint_success
from pytest_cowork._results.stored import read_document
from pytest_cowork._results.worlds import products_of
from pytest_cowork._stage import Stage

UPSTREAM = (
    "an upstream evaluator reads the live database, which a run does not keep. To grade the same "
    "work again, run the tasks with --agent=replay:RUN_DIR"
)


def regrade(assignment: Assignment) -> dict[str, Any]:
    """The new `line` and `evaluation` of an episode in the run given, or why it is `kept`."""
    plan, parts, run = assignment.plan, assignment.parts, Path(assignment.argument)
    folder = run / Record.of(plan).directory
    try:
        log = read_document(folder / "traj_log.json")
        if log["files_not_saved"]:
            return {"kept": "not all of its files were saved"}
        recorded = products_of(read_document(run / "run.json"), plan.lang, log.get("world_name"))
        world = product_digests(parts.database)
        if log.get("world_name") != plan.task.world_name or not recorded.items() <= world.items():
            return {"kept": "the world has changed"}
        stage = Stage(plan, parts.database, parts.workspace, assignment.hooks)
        if stage.digest() != log["scene_digest"]:
            return {"kept": "the task now has another prompt or other data"}
        verdict = stage.grade_saved(folder)
    except Exception as error:  # noqa: BLE001 - the earlier verdict stands, and the user is told why.
        return {"kept": f"it cannot be graded: {trace(error)}"}
    status = "passed" if verdict.passed else "failed"
    line = {"status": status, "score": verdict.score, "stop_reason": log["ending"]}
    if "shared" in log:
        line["shared"] = with_joint_success(log["shared"], status)
    return {
        "line": line | {"task_digest": plan.task.digest()},
        "evaluation": evaluation(
            status, verdict.score, "" if verdict.passed else verdict.explain(), verdict
        ),
    }

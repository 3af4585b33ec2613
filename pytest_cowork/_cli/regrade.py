"""Grade a run's saved episodes again, with today's checks and no agent.

The earlier verdicts are kept beside the new: results.1.jsonl, and eval_res.1.json for each episode.
An episode keeps its verdict if its prompt, data or world is no longer what its agent saw.
The exit code is 1 if no episode could be graded again.
"""

import argparse
import itertools
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_cowork._cli.options import add_crew, crew_of
from pytest_cowork._cli.progress import Progress
from pytest_cowork._cli.project import Project, default_tasks
from pytest_cowork._errors import SetupError
from pytest_cowork._task import Plan

if TYPE_CHECKING:
    from pytest_cowork._results.stored import Line, StoredRun

# The agent had finished, and only grading went wrong.
_GRADING_FAULTS = ("grader", "formula_engine")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="RUN_DIR")
    parser.add_argument("--tasks", nargs="+", metavar="PATH", help="default: tasks/, else the pack")
    add_crew(parser)


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._results.directory import locked
    from pytest_cowork._results.stored import StoredRun

    StoredRun.open(options.folder)
    if not (options.folder / "episodes").is_dir():
        raise SetupError(f"{options.folder} has verdicts but no saved episodes to grade.")
    with locked(options.folder):
        saved = StoredRun.open(options.folder)
        graded, kept = _grade(saved, options)
        for line, result in graded:
            old, new = (f"{x['status']} ({x['score']})" for x in (line, result["line"]))
            if old != new:
                print(f"{line['dir']}: {old} -> {new}")
        changed = sum(line["score"] != result["line"]["score"] for line, result in graded)
        if graded:
            print(f"The earlier verdicts are in {_save(saved, graded)}.")
    for reason, count in kept.items():
        print(f"{count} kept as they were, because {reason}")
    print(
        f"{len(graded)} of {len(saved.lines)} episodes graded again, {changed} with another score"
    )
    return 0 if graded else 1


def _grade(
    saved: "StoredRun", options: argparse.Namespace
) -> tuple[list[tuple["Line", dict[str, Any]]], Counter[str]]:
    from pytest_cowork._jobs import Failure
    from pytest_cowork._regrade import UPSTREAM, regrade

    tasks = {t.name: t for t in Project.collect(options.tasks or [str(default_tasks())]).tasks}
    kept: Counter[str] = Counter()
    lines = {}
    for line in saved.lines:
        finished = line["score"] is not None or line["stop_reason"] in _GRADING_FAULTS
        if not finished or line["stop_reason"] == "agent_crash":
            kept["the agent did not come to an end"] += 1
        elif _is_upstream(saved, line):
            kept[UPSTREAM] += 1
        elif task := tasks.get(line["task"]):
            lines[Plan(task, line["lang"], line["variant"], line["trial"])] = line
        else:
            kept["the task was not found or is broken (see --tasks)"] += 1
    graded, progress = [], Progress("regrading", len(lines))
    for plan, result in crew_of(options).run(regrade, str(saved.path.absolute()), list(lines)):
        progress.step(plan.task.name)
        if isinstance(result, Failure) or "kept" in result:
            kept[result.message if isinstance(result, Failure) else result["kept"]] += 1
        else:
            graded.append((lines[plan], result))
    return sorted(graded, key=lambda pair: pair[0]["dir"]), kept


def _is_upstream(saved: "StoredRun", line: "Line") -> bool:
    from pytest_cowork._results.stored import read_document

    with suppress(SetupError):
        return bool(read_document(saved.folder(line) / "traj_log.json").get("launch_time"))
    return False


def _save(saved: "StoredRun", graded: list[tuple["Line", dict[str, Any]]]) -> Path:
    """The copies come first, so an interruption loses no verdict. Returns that of results.jsonl."""
    from pytest_cowork._results.directory import rewrite_results
    from pytest_cowork._results.durable import replace_file
    from pytest_cowork._results.folder import FORMAT, encode
    from pytest_cowork._results.manifest import now
    from pytest_cowork._results.stored import read_document

    number = next(n for n in itertools.count(1) if not (saved.path / f"results.{n}.jsonl").exists())
    earlier = saved.path / f"results.{number}.jsonl"
    shutil.copyfile(saved.path / "results.jsonl", earlier)
    for line, result in graded:
        folder = saved.folder(line)
        shutil.copyfile(folder / "eval_res.json", folder / f"eval_res.{number}.json")
        line.update(result["line"])
        log = read_document(folder / "traj_log.json") | result["line"]
        evaluation = {"format": FORMAT, **result["evaluation"]}
        replace_file(folder / "eval_res.json", encode(evaluation, indent=1))
        replace_file(folder / "traj_log.json", encode(log, indent=1))
    rewrite_results(saved.path, saved.lines)
    manifest = saved.manifest
    manifest["tasks"] |= {line["task"]: line["task_digest"] for line, _ in graded}
    manifest.setdefault("regraded", []).append({"at": now(), "earlier": earlier.name})
    replace_file(saved.path / "run.json", encode(manifest, indent=2))
    return earlier

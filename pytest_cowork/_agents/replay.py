"""`replay:RUN_DIR`: what a recorded agent did, done again with no model."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from cowork_servers._kit import ToolError, Workspace
from cowork_servers._kit.workspace import as_native
from pytest_cowork._episode import Ending, Episode
from pytest_cowork._errors import Fault, SetupError
from pytest_cowork._results.record import Record
from pytest_cowork._results.stored import read_document
from pytest_cowork._task import Plan


class ReplayAgent:
    _untrusted = True
    _local_tools = ("handle_overlong_tool_outputs",)

    def __init__(self, run: Path) -> None:
        if not (run / "run.json").is_file() or not (run / "episodes").is_dir():
            raise SetupError(
                f"{run} is no run with saved episodes. Give replay: a --cowork-out folder."
            )
        self._run = run

    def _launched(self, plan: Plan) -> datetime | None:
        """An upstream task's dates count from its launch, so it is told the same time again."""
        with suppress(SetupError, KeyError, TypeError, ValueError):
            log = read_document(self._run / _place(plan) / "traj_log.json")
            return datetime.fromisoformat(log["launch_time"])
        return None

    async def __call__(self, episode: Episode) -> str | None:
        # One recording of a colleague serves every trial.
        place = _place(replace(episode._plan, trial=0) if episode._turn else episode._plan)
        try:
            folder = Workspace(self._run / place)
            log, trajectory = (
                read_document(self._run / place / n) for n in ("traj_log.json", "traj.json")
            )
            if log["score"] is None:
                raise Fault("replay", f"{place} was not graded in {self._run}, so it is not whole.")
            part = episode._actor, episode._turn
            for event in trajectory["events"]:
                if (event["actor"], event.get("turn")) == part:
                    await _repeat(event, episode, folder, log["workspace"])
        except (OSError, KeyError, SetupError, ToolError) as error:
            raise Fault("replay", f"{self._run} has no readable {place}: {error}") from error
        if episode._turn:
            return None
        episode._steps = log["steps"]
        episode._end(Ending(log["stop_reason"], trajectory["reply"]))
        return None


def _place(plan: Plan) -> str:
    return Record.of(plan).directory


async def _repeat(event: dict[str, Any], episode: Episode, folder: Workspace, old: str) -> None:
    episode._steps = event["step"]
    if event["type"] == "files":
        files = episode._toolbox._context.workspace
        for name, digest in event["files"].items():
            if digest:
                files.write(name, folder.read(f"files/{digest}"))
            else:
                (files.root / as_native(files.name(name))).unlink(missing_ok=True)
    # A call without a result was cut off by the end of the episode.
    elif event["type"] == "tool_call" and "content" in event and not event.get("held"):
        was, now = (json.dumps(path)[1:-1] for path in (old, str(episode.workspace)))
        arguments = json.loads(json.dumps(event["arguments"]).replace(was, now))
        await episode._call(event["server"], event["tool"], arguments)

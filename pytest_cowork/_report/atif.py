"""Episodes in Harbor's Agent Trajectory Interchange Format."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytest_cowork._report.output import Written, replacing, save
from pytest_cowork._report.runs import NamedRun
from pytest_cowork._report.saved import (
    IMAGE_SUFFIXES,
    Block,
    Call,
    Event,
    SavedEpisode,
    Trajectory,
    Unreadable,
)
from pytest_cowork._results.folder import encode
from pytest_cowork._results.stored import Line

VERSION = "ATIF-v1.7"

Json = dict[str, Any]


def export(runs: Sequence[NamedRun], target: Path) -> Written:
    """`<run>/<task>/<episode>/trajectory.json` for each episode whose agent was started."""
    written = Written()
    with replacing(target, "atif") as draft:
        for run in runs:
            for line in run.stored.lines:
                saved = SavedEpisode.find(run.stored, line)
                try:
                    trajectory = saved.trajectory() if saved else None
                except Unreadable as error:
                    written.complain(run, line, str(error))
                    continue
                if trajectory is None or trajectory.prompt is None:
                    written.absent += 1
                    continue
                folder = draft / run.place(line)
                document = _document(run, line, _Steps(folder).of(trajectory))
                save(folder / "trajectory.json", encode(document, indent=1))
                written.episodes += 1
    return written


def _document(run: NamedRun, line: Line, steps: list[Json]) -> Json:
    manifest = run.stored.manifest
    model = (manifest.get("agent_settings") or {}).get("model")
    agent = {
        "name": manifest.get("agent") or "unnamed",
        "version": manifest.get("agent_version") or "unknown",
        "model_name": model,
    }
    totals = {
        "total_prompt_tokens": line.get("input_tokens"),
        "total_completion_tokens": line.get("output_tokens"),
        "total_cached_tokens": line.get("cached_tokens"),
        "total_cost_usd": line.get("cost"),
        "total_steps": len(steps),
    }
    return {
        "schema_version": VERSION,
        "session_id": run.place(line),
        "agent": _known(agent),
        "steps": steps,
        "final_metrics": _known(totals),
        "extra": {"cowork": line},
    }


class _Steps:
    """An agent's step is one turn: its reasoning, then its message, then its calls."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._steps: list[Json] = []
        self._turn: int | None = None
        """The episode's step, if the last of `_steps` is the agent's."""
        self._images = 0

    def of(self, trajectory: Trajectory) -> list[Json]:
        if trajectory.system_prompt:
            self._start("system", trajectory.system_prompt)
        self._start("user", trajectory.prompt or "")
        for event in trajectory.events:
            if isinstance(event, Call):
                self._call(event)
            elif event.type == "message":
                self._message(event)
            else:
                # Nobody said these to the agent, so they are not steps.
                kept = self._steps[-1].setdefault("extra", {}).setdefault("events", [])
                kept.append(dict(event))
        said = [step["message"] for step in self._steps if step["source"] == "agent"]
        if trajectory.reply and [trajectory.reply] != said[-1:]:
            self._start("agent", trajectory.reply)
        return self._steps

    def _start(self, source: str, message: str = "", **fields: object) -> Json:
        step = {"step_id": len(self._steps) + 1, "source": source, "message": message, **fields}
        self._steps.append(step)
        self._turn = None
        return step

    def _agent_step(self, event: Event, *lacking: str) -> Json:
        """The turn under way, unless it already has one of `lacking`."""
        if self._turn != event.step or any(self._steps[-1].get(name) for name in lacking):
            self._start("agent")
            self._turn = event.step
        return self._steps[-1]

    def _message(self, event: Event) -> None:
        role, text = event.fields.get("role"), _text(event.fields.get("content"))
        if event.actor == "agent" and role == "reasoning":
            step = self._agent_step(event, "reasoning_content", "message", "tool_calls")
            step["reasoning_content"] = text
        elif event.actor == "agent" and role == "assistant":
            self._agent_step(event, "message", "tool_calls")["message"] = text
        else:
            source = "user" if role == "user" else "system"
            self._start(source, text, extra={"actor": event.actor, "role": role})

    def _call(self, call: Call) -> None:
        request = {
            "tool_call_id": f"call_{call.seq}",
            "function_name": f"{call.server}__{call.tool}",
            "arguments": call.arguments,
        }
        result: Json = {}
        if call.actor == "agent":
            step = self._agent_step(call)
            step.setdefault("tool_calls", []).append(request)
            result["source_call_id"] = request["tool_call_id"]
        else:
            # Only the agent's steps may have `tool_calls`.
            step = self._start("system", extra={"actor": call.actor, "tool_call": request})
        if call.content is not None:
            result |= {"content": self._content(call.content), "extra": {"is_error": call.is_error}}
            step.setdefault("observation", {"results": []})["results"].append(result)

    def _content(self, blocks: list[Block]) -> str | list[Json]:
        parts = [self._part(block) for block in blocks]
        if all(part["type"] == "text" for part in parts):
            return "\n".join(part["text"] for part in parts)
        return parts

    def _part(self, block: Block) -> Json:
        if image := block.image():
            self._images += 1
            path = f"images/{self._images}{IMAGE_SUFFIXES[block.media_type]}"
            save(self._folder / path, image)
            return {"type": "image", "source": {"media_type": block.media_type, "path": path}}
        return {
            "type": "text",
            "text": _text(block.text if block.type == "text" else block.outline()),
        }


def _text(content: object) -> str:
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


def _known(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}

"""The controls of a task with colleagues: its difficulty must come from their acting together."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pytest_cowork._agents import Agent
from pytest_cowork._agents.builtin import naive, noop, oracle
from pytest_cowork._grading import collateral
from pytest_cowork._jobs import Assignment
from pytest_cowork._runner import Run, new_run
from pytest_cowork._task import Plan


@dataclass(frozen=True)
class _Control:
    what: str
    agent: Agent
    order: str | None


_CONTROLS = (
    _Control("the naive agent alone", naive, "none"),
    _Control("the solution alone", oracle, "none"),
    _Control("the colleagues first, then the solution", oracle, "first"),
    _Control("the solution first, then the colleagues", oracle, "last"),
    _Control("the colleagues alone", noop, "first"),
)


def control_plans(plan: Plan) -> list[Plan]:
    """A plan's trial says which control it is."""
    return [replace(plan, trial=at) for at in range(len(_CONTROLS))]


def control(assignment: Assignment) -> dict[str, Any]:
    chosen = _CONTROLS[assignment.plan.trial]
    settings = assignment.settings.for_certifying()._replace(colleagues=chosen.order)
    parts = replace(assignment.parts, agent=chosen.agent)
    run = new_run(assignment.plan, parts, settings, assignment.hooks)
    record = run.record()
    if record.status == "skipped":
        return {"faults": [], "start": None}
    faults = list(_faults(run, chosen)) if record.score is not None else [record.message]
    return {"faults": [f"{chosen.what}: {fault}" for fault in faults], "start": start_of(run)}


def start_of(run: Run) -> str | None:
    """The scene and the state before anyone acted, which every episode of a plan must share."""
    if not (run.stage and run.episode and (log := run.episode._files.get("events.jsonl"))):
        return None
    return f"{run.stage.digest()} {log.splitlines()[0].decode()}"


def careful_faults(run: Run) -> Iterator[str]:
    """What is wrong with the solution's episode among its colleagues, besides its verdict."""
    assert run.stage is not None
    shared = run._record.shared or {}
    yield from _unreached(run)
    if run.stage.cast.turn_names and not shared["exposed"]:
        yield "no colleague acts while the solution works. Give a turn a `when` that it meets."
    if shared["lasting_harm"]:
        yield f"the solution leaves harm: {', '.join(shared['lasting_harm'])}"
    if run.stage.cast.turn_names and not (run._plan.task.has_naive and run._plan.task.harm):
        yield 'it needs solution/naive.py, and in task_config.json the "harm" that this does'


def careless_faults(run: Run) -> Iterator[str]:
    """The naive agent must do just the harm that its task pins."""
    pinned, done = sorted(run._plan.task.harm), (run._record.shared or {}).get("lasting_harm", [])
    if pinned != done:
        yield f'its harm is {done}, and "harm" in task_config.json is {pinned}'


def _faults(run: Run, chosen: _Control) -> Iterator[str]:
    record = run._record
    assert run.verdict is not None
    yield from _unreached(run)
    if chosen.agent is noop:
        blamed = dict(run.verdict.checks)[collateral.NAME].findings
        yield from (f"their work is blamed on the agent: {finding}" for finding in blamed)
        if record.score:
            yield f"an agent that does nothing scores {record.score:g}"
    elif record.status != "passed":
        yield record.message
    elif harm := (record.shared or {})["lasting_harm"]:
        yield f"it passes, yet leaves harm: {', '.join(harm)}"


def _unreached(run: Run) -> Iterator[str]:
    events = run.episode._events if run.episode else []
    for event in (each for each in events if each["actor"] != "agent"):
        if event.get("is_error") or event.get("topic") == "colleague_stopped":
            said = event.get("text") or event["content"][0].get("text")
            yield f"the turn {event['turn']} fails: {said}"
    goals = (run._record.shared or {})["goals"]
    yield from (f"the goal of {who} is not reached" for who in goals if goals[who] is False)

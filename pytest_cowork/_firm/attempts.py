"""Episodes in which a shortcut's rows are delivered by the solution, and graded like any other."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cowork_world._firm.acts import HINTS
from pytest_cowork._desk import Desk
from pytest_cowork._episode import Episode
from pytest_cowork._firm.register import Register
from pytest_cowork._firm.shortcuts import MOST, SHORTCUTS, Reading, credulous, unasked
from pytest_cowork._jobs import Assignment
from pytest_cowork._runner import new_run
from pytest_cowork._task import Plan

_ALWAYS = "always asking"
ATTEMPTS: dict[str, Reading] = {
    **SHORTCUTS,
    "face value": credulous,
    "never asking": unasked,
    _ALWAYS: Register.rows,
}
_STEPS = 100_000


def plans_for(plan: Plan) -> Iterator[Plan]:
    """A plan's trial says which attempt it is."""
    count = len(ATTEMPTS) - (0 if plan.task.has_colleagues else 2)
    return (replace(plan, trial=at) for at in range(count))


def attempt(assignment: Assignment) -> dict[str, Any]:
    task, name = assignment.plan.task, [*ATTEMPTS][assignment.plan.trial]

    async def agent(episode: Episode) -> None:
        assert run.stage is not None
        firm, desk = run.stage.scene.firm, Desk(episode)
        rows = ATTEMPTS[name](Register.of(task, run.stage.scene.values), firm)
        for note in firm._planted if name == _ALWAYS else ():
            if note.act.kind in HINTS.values():
                await desk.send(firm.people[note.by].email, f"{note.venue} {note.act.item}", "?")
        deliver = task.function("solution", "deliver")
        if rows and deliver:
            await deliver(desk, rows)

    settings = assignment.settings.for_certifying()._replace(max_steps=_STEPS)
    run = new_run(
        assignment.plan, replace(assignment.parts, agent=agent), settings, assignment.hooks
    )
    record = run.record()
    if record.score is None or record.stop_reason != "done":
        faults = [f"its rows cannot be delivered: {record.message or record.stop_reason}"]
    elif name in SHORTCUTS:
        faults = [f"it scores {record.score:g}, above {MOST:g}"] if record.score > MOST else []
    else:
        faults = ["it passes"] if record.status == "passed" else []
    return {"name": name, "score": record.score or 0, "faults": [f"{name}: {x}" for x in faults]}

"""A plugin for resuming, where the tests run. It checks for changes, and reports old verdicts."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, cast

import pytest
from _pytest.runner import runtestprotocol

from pytest_cowork._dispatch import Earlier
from pytest_cowork._errors import SetupError
from pytest_cowork._extensions import product_digests
from pytest_cowork._identity import OUTCOME, plan_of
from pytest_cowork._results.folder import encode
from pytest_cowork._results.manifest import differences, refusal
from pytest_cowork._results.record import Record, Usage
from pytest_cowork._results.recorder import STOP
from pytest_cowork._results.reports import stop_the_run
from pytest_cowork._results.stored import Line
from pytest_cowork._results.worlds import World, products_of, worlds_in
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import Plan

# A task that failed in these ways has to be mended before its episodes can be graded.
_BROKEN_TASK = ("task_error", "grader")
# In an item's stash: what runs in the place of its episode.
_INSTEAD = pytest.StashKey[Callable[[], None]]()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    if _INSTEAD not in pyfuncitem.stash:
        return None
    pyfuncitem.stash[_INSTEAD]()
    return True


def accepts(earlier: Earlier, item: pytest.Item) -> bool:
    """Whether tasks, agent and worlds are as they were. If not, the run is told to stop."""
    plans = {each: plan for each in item.session.items if (plan := plan_of(each))}
    try:
        changes = [*_changed_tasks(earlier, plans), *_changed_parts(earlier.manifest, plans)]
        changes += _changed_limits(earlier, plans)
        if changes:
            raise SetupError(refusal(changes))
    except SetupError as error:
        report = pytest.TestReport(item.nodeid, item.location, {}, "failed", None, "setup")
        stop_the_run(report, item, str(error))
        item.ihook.pytest_runtest_logreport(report=report)
        return False
    return True


def report_kept(
    line: Line, earlier: Earlier, item: pytest.Item, nextitem: pytest.Item | None
) -> None:
    def verdict() -> None:
        fields = {name: line[name] for name in Record.__dataclass_fields__ if name in line}
        world = dict(products_of(earlier.manifest, line["lang"], line.get("world_name")))
        item.stash[OUTCOME] = Record(**fields, usage=Usage.of(line), world=world)
        if line["status"] == "failed":
            # Only the controller has the episode's folder, and it adds the details.
            pytest.fail("Failed before the run was resumed.", pytrace=False)

    cast(pytest.Function, item).fixturenames = []
    item.stash[_INSTEAD] = verdict
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    runtestprotocol(item, nextitem=nextitem)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)


def _changed_tasks(earlier: Earlier, plans: dict[pytest.Item, Plan]) -> list[str]:
    # Two upstream tasks of one name differ in their language.
    tasks = {plan.task for plan in plans.values()}
    digests = {(task.name, task.language): task.digest() for task in tasks}
    changed = {
        line["task"]
        for line in earlier.lines.values()
        if (digest := digests.get((line["task"], line["lang"]), digests.get((line["task"], None))))
        and line.get("task_digest") not in (None, digest)
        and line["stop_reason"] not in _BROKEN_TASK
    }
    return [f"the task {name} has changed" for name in sorted(changed)]


def _changed_limits(earlier: Earlier, plans: dict[pytest.Item, Plan]) -> Iterator[str]:
    """run.json does not say whether the user set the limit, which decides if a task's counts."""
    then = {x["task"]: x["max_steps"] for x in earlier.lines.values() if "max_steps" in x}
    for item, plan in plans.items():
        if (name := plan.task.name) in then:
            now = item.config.stash[SETTINGS].steps_for(plan.task.max_steps)
            yield from differences(f"the limit of steps of {name}", then.pop(name), now)


def _changed_parts(manifest: Mapping[str, Any], plans: dict[pytest.Item, Plan]) -> Iterator[str]:
    """Fixtures give the agent and the world, and a conftest.py may override them for some tasks.

    So each world's are asked of the task that run.json has them from, if it is selected.
    """

    def rehearse(items: Iterable[pytest.Item]) -> Record | None:
        return next(filter(None, (_rehearse(item, plans[item]) for item in items)), None)

    worlds, found = worlds_in(manifest), {}
    for which, (_, source) in worlds.items():
        items = [item for item, p in plans.items() if World(p.lang, p.task.world_name) == which]
        items.sort(key=lambda item: plans[item].task.name != source)
        if record := rehearse(items):
            found[which] = record
    # The tasks now selected may all be of a world that is new to the run.
    if worlds and (first := next(iter(found.values()), None) or rehearse(plans)):
        agent = next(iter(plans)).config.stash[SETTINGS].agent or first.agent
        settings = json.loads(encode(first.agent_settings))
        yield from differences("the agent", manifest["agent"], agent)
        yield from differences("agent_settings", manifest["agent_settings"], settings)
    for which, record in found.items():
        then = worlds[which].products
        for product in sorted({*then, *record.world}):
            if then.get(product) != record.world.get(product):
                yield f"the world's {product} data in {which} has changed"


def _rehearse(item: pytest.Item, plan: Plan) -> Record | None:
    """Set an episode's fixtures up, look at them, and play nothing. None if they fail or skip."""
    record = Record.of(plan)

    def look() -> None:
        parts: dict[str, Any] = cast(pytest.Function, item).funcargs
        record.describe(plan.task, parts["cowork_agent"])
        record.world = product_digests(parts["cowork_database"])

    # With the session as the next test, only the fixtures of the session's scope stay standing.
    session = cast(pytest.Item, item.session)
    item.session._setupstate.teardown_exact(session)
    item.stash[_INSTEAD] = look
    reports = runtestprotocol(item, log=False, nextitem=session)
    del item.stash[_INSTEAD]
    for report in reports:
        if message := getattr(report, STOP, None):
            raise SetupError(message)
    return record if record.world else None

"""Which of the collected episodes a run has: the costly ones if asked for, and its shard's."""

import re
from pathlib import Path

import pytest

from pytest_cowork._collection import added_servers
from pytest_cowork._dispatch import EMPTY_SHARD
from pytest_cowork._folders import CONFIG
from pytest_cowork._identity import plan_of
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import FIRM, Task

# Set by a command that looks at tasks, and so leaves out none for its cost.
EVERY_TASK = pytest.StashKey[bool]()
_COSTLY = ("desktop", FIRM)


def select(config: pytest.Config, items: list[pytest.Item]) -> None:
    if not config.stash.get(EVERY_TASK, False):
        for kind in _COSTLY:
            leave_out_costly(config, items, kind)
    if shard := config.stash[SETTINGS].shard:
        _keep_share(config, items, *shard)


def leave_out_costly(config: pytest.Config, items: list[pytest.Item], kind: str) -> None:
    """Tasks of that kind run only if -m names it, or a path names them or their folder."""
    if kind in re.findall(r"[\w-]+", config.option.markexpr or ""):
        return
    costly = {i: plan.task.path for i in items if (plan := plan_of(i)) and _is(kind, plan.task, i)}
    if costly:
        named = {
            (config.invocation_params.dir / a.partition("::")[0]).resolve() for a in config.args
        }
        unasked = [item for item, path in costly.items() if not named & _ways_to(path, kind)]
        _deselect(config, items, unasked)


def _is(kind: str, task: Task, item: pytest.Item) -> bool:
    if kind == FIRM:
        return task.world is not None
    return kind in task.servers and kind not in added_servers(item)


def _ways_to(task: Path, kind: str) -> set[Path]:
    folder = {task.parent} if task.parent.name == kind else set()
    return {path.resolve() for path in (task, task / CONFIG, *folder)}


def _deselect(config: pytest.Config, items: list[pytest.Item], others: list[pytest.Item]) -> None:
    unwanted = set(others)
    items[:] = [item for item in items if item not in unwanted]
    config.hook.pytest_deselected(items=others)


def _keep_share(config: pytest.Config, items: list[pytest.Item], index: int, count: int) -> None:
    """Tasks are dealt out in the order of their names."""
    tasks = {item: plan.task.name for item in items if (plan := plan_of(item))}
    share = set(sorted(set(tasks.values()))[index - 1 :: count])
    _deselect(config, items, [item for item, task in tasks.items() if task not in share])
    config.stash[EMPTY_SHARD] = bool(tasks) and not share

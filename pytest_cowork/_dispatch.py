"""A plugin that decides which episodes are played: of this shard, not yet graded, within budget.

An episode that a resumed run has already graded stays a test, which reports its saved verdict and
sets up nothing. So the exit code, the JUnit file and --lf are those of the whole run.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pytest

from pytest_cowork._collection import Identity, added_servers, plan_of
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import CONFIG, FIRM, Task

if TYPE_CHECKING:
    from pytest_cowork._results.record import Record
    from pytest_cowork._results.stored import Line


class Earlier(NamedTuple):
    """The run that is being resumed, as it was found."""

    manifest: Mapping[str, Any]
    lines: dict[Identity, Line]

    def kept(self, episode: Identity | None) -> Line | None:
        """The episode's line, if it was graded."""
        line = self.lines.get(episode) if episode else None
        return line if line and line["score"] is not None else None

    def charge(self, record: Record) -> None:
        """Add what the attempts that this record replaces have spent."""
        line = self.lines.get(Identity(record.task, record.lang, record.variant, record.trial))
        if line:
            record.usage = record.usage.plus(*spent_on(line))
            record.attempts += line.get("attempts", 1) if line["status"] == "error" else 0


def spent_on(line: Line) -> tuple[int, int, int, float | None]:
    """The fields of a `Usage`."""
    read, written, cached = (line.get(f"{x}_tokens", 0) for x in ("input", "output", "cached"))
    return read, written, cached, line.get("cost")


EARLIER = pytest.StashKey[Earlier]()
EMPTY_SHARD = pytest.StashKey[bool]()
# Set by a command that looks at tasks, and so leaves out none for its cost.
EVERY_TASK = pytest.StashKey[bool]()
MAY_START = pytest.StashKey[Callable[[], bool]]()
# In an item's stash: what runs in the place of its episode.
INSTEAD = pytest.StashKey[Callable[[], None]]()
_CHECKED = pytest.StashKey[bool]()
_COSTLY = ("desktop", FIRM)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(
    config: pytest.Config, items: list[pytest.Item]
) -> Generator[None, None, None]:
    """After -k and -m, so that the shards of a selection are even too."""
    yield
    if not config.stash.get(EVERY_TASK, False):
        for kind in _COSTLY:
            leave_out_costly(config, items, kind)
    if shard := config.stash[SETTINGS].shard:
        _keep_share(config, items, *shard)
    if earlier := config.stash.get(EARLIER, None):
        # Last, or with -x an old failure would stop the run before anything new.
        items.sort(key=lambda item: earlier.kept(Identity.of(item.nodeid)) is not None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
    if plan_of(item) is None:
        return None
    stash = item.config.stash
    if earlier := stash.get(EARLIER, None):
        from pytest_cowork._resuming import accepts, report_kept

        if not stash.get(_CHECKED, False) and not accepts(earlier, item):
            return True
        stash[_CHECKED] = True
        if line := earlier.kept(Identity.of(item.nodeid)):
            report_kept(line, earlier, item, nextitem)
            return True
    if MAY_START in stash and not stash[MAY_START]():
        _pass_over(item, nextitem)
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    if INSTEAD not in pyfuncitem.stash:
        return None
    pyfuncitem.stash[INSTEAD]()
    return True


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


def _pass_over(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    """No report. The test before has left standing the fixtures that this one would have shared."""
    call = pytest.CallInfo.from_call(
        lambda: item.session._setupstate.teardown_exact(nextitem), "teardown", KeyboardInterrupt
    )
    if call.excinfo:
        item.ihook.pytest_runtest_logreport(report=pytest.TestReport.from_item_and_call(item, call))

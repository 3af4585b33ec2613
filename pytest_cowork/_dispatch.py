"""A plugin that decides which episodes are played: of this shard, not yet graded, within budget.

An episode that a resumed run has already graded stays a test, which reports its saved verdict and
sets up nothing. So the exit code, the JUnit file and --lf are those of the whole run.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import pytest

from pytest_cowork._identity import Identity, plan_of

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
        from pytest_cowork._results.record import Usage

        line = self.lines.get(Identity(record.task, record.lang, record.variant, record.trial))
        if line:
            record.usage += Usage.of(line)
            record.attempts += line.get("attempts", 1) if line["status"] == "error" else 0


EARLIER = pytest.StashKey[Earlier]()
EMPTY_SHARD = pytest.StashKey[bool]()
MAY_START = pytest.StashKey[Callable[[], bool]]()
_CHECKED = pytest.StashKey[bool]()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(
    config: pytest.Config, items: list[pytest.Item]
) -> Generator[None, None, None]:
    """After -k and -m, so that the shards of a selection are even too."""
    yield
    if any(map(plan_of, items)):
        from pytest_cowork._selection import select

        select(config, items)
    if earlier := config.stash.get(EARLIER, None):
        # Last, or with -x an old failure would stop the run before anything new.
        items.sort(key=lambda item: earlier.kept(Identity.of(item.nodeid)) is not None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
    if plan_of(item) is None:
        return None
    stash = item.config.stash
    if earlier := stash.get(EARLIER, None):
        from pytest_cowork import _resuming

        if not item.config.pluginmanager.is_registered(_resuming):
            item.config.pluginmanager.register(_resuming)
        if not stash.get(_CHECKED, False) and not _resuming.accepts(earlier, item):
            return True
        stash[_CHECKED] = True
        if line := earlier.kept(Identity.of(item.nodeid)):
            _resuming.report_kept(line, earlier, item, nextitem)
            return True
    if MAY_START in stash and not stash[MAY_START]():
        _pass_over(item, nextitem)
        return True
    return None


def _pass_over(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    """No report. The test before has left standing the fixtures that this one would have shared."""
    call = pytest.CallInfo.from_call(
        lambda: item.session._setupstate.teardown_exact(nextitem), "teardown", KeyboardInterrupt
    )
    if call.excinfo:
        item.ihook.pytest_runtest_logreport(report=pytest.TestReport.from_item_and_call(item, call))

"""An episode's attempts: another from fresh fixtures after an outage, and one report for all."""

import time
from datetime import UTC, datetime

import pytest
from _pytest.runner import call_and_report

from pytest_cowork._dispatch import EARLIER
from pytest_cowork._episode import Episode
from pytest_cowork._identity import OUTCOME, plan_of
from pytest_cowork._interrupts import uninterrupted
from pytest_cowork._results.folder import pack_folder
from pytest_cowork._results.record import Record, Usage
from pytest_cowork._results.recorder import RECORD
from pytest_cowork._results.reports import attach
from pytest_cowork._settings import SETTINGS

FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60


def run_with_retries(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    """As pytest's own protocol, but only the last attempt is reported, with the cost of all."""
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    attempts = _Attempts(item, nextitem, _watcher(item.config))
    try:
        attempts.run()
    except (KeyboardInterrupt, pytest.exit.Exception):
        attempts.salvage()
        raise
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)


class _Watcher:
    """A plugin that knows which episode is being played, and since when."""

    under_way: tuple[Episode, datetime] | None = None

    def pytest_cowork_episode_start(self, episode: Episode) -> None:
        self.under_way = episode, datetime.now(UTC)


def _watcher(config: pytest.Config) -> _Watcher:
    if not (watcher := config.pluginmanager.get_plugin("cowork-watcher")):
        config.pluginmanager.register(watcher := _Watcher(), "cowork-watcher")
    return watcher


class _Attempts:
    def __init__(self, item: pytest.Item, nextitem: pytest.Item | None, watcher: _Watcher) -> None:
        assert isinstance(item, pytest.Function)
        self._item, self._nextitem, self._watcher = item, nextitem, watcher
        self._outages: list[Record] = []
        self._last: list[pytest.TestReport] = []
        """The reports of the attempt that counts, once there is one."""

    def run(self) -> None:
        retries = self._item.config.stash[SETTINGS].retries
        for earlier in range(retries + 1):
            reports = self._play()
            with uninterrupted():
                self._watcher.under_way = self._item.stash[OUTCOME] = None
                packed = getattr(reports[-1], RECORD, None)
                record = Record.loads(packed) if packed else None
                if not (record and record.stop_reason == "agent_outage" and earlier < retries):
                    self._conclude(reports, record)
                    break
                self._outages.append(record)
            self._tear_down(log=False)
            time.sleep(min(FIRST_PAUSE_SECONDS * 2**earlier, _LONGEST_PAUSE_SECONDS))
        # Before the fixtures are torn down, which may hang or be interrupted.
        for report in self._last:
            self._item.ihook.pytest_runtest_logreport(report=report)
        self._tear_down(log=True)

    def salvage(self) -> None:
        """After Ctrl-C or `pytest.exit`, report what was paid for, so a resumed run counts it."""
        item = self._item
        if not self._last:
            record = item.stash.get(OUTCOME, None) or self._cut_off()
            if record := record or (self._outages.pop() if self._outages else None):
                report = pytest.TestReport(item.nodeid, item.location, {}, "failed", None, "call")
                report.outcome = "passed" if record.status == "passed" else "failed"
                self._conclude([report], record)
        # A record is taken off its report once it is saved or sent.
        if self._last and hasattr(self._last[-1], RECORD):
            item.ihook.pytest_runtest_logreport(report=self._last[-1])

    def _play(self) -> list[pytest.TestReport]:
        item = self._item
        if not item._request:
            item._initrequest()
        reports = [call_and_report(item, "setup", log=False)]
        if reports[0].passed and not item.config.getoption("setuponly", False):
            reports.append(call_and_report(item, "call", log=False))
        return reports

    def _tear_down(self, log: bool) -> None:
        item, session = self._item, self._item.session
        last = session.shouldfail or session.shouldstop
        call_and_report(item, "teardown", log, nextitem=None if last else self._nextitem)
        item._request = item.funcargs = None  # type: ignore[assignment]

    def _conclude(self, reports: list[pytest.TestReport], record: Record | None) -> None:
        item = self._item
        if record:
            record.attempts += len(self._outages)
            for outage in self._outages:
                record.usage += outage.usage
            if earlier := item.config.stash.get(EARLIER, None):
                earlier.charge(record)
            attach(reports[-1], record)
            # JUnit takes the properties from the report of the teardown, which is yet to be made.
            item.user_properties[:] = reports[-1].user_properties
        self._last = reports

    def _cut_off(self) -> Record | None:
        """The attempt under way, if it has spent anything."""
        plan, under_way = plan_of(self._item), self._watcher.under_way
        if not (plan and under_way) or under_way[0]._usage == Usage():
            return None
        episode, started = under_way
        record = Record.of(plan)
        record.stop_reason = "interrupted"
        record.steps, record.usage = episode._steps, episode._usage
        record.message = "Not graded (interrupted): the run was stopped during this episode."
        record.describe(plan.task)
        record.folder = pack_folder(record, started, episode)
        return record

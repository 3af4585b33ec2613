"""The controller's side of a run: it alone writes the run directory and the summary."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

import pytest

from pytest_cowork._collection import Identity, plan_of
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import CONFIG

if TYPE_CHECKING:
    from pytest_cowork._results.directory import RunDirectory

# Attributes of a report. pytest carries them from a worker along with its own.
RECORD = "cowork_record"
STOP = "cowork_stop"


class Recorder:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._planned = 0
        self._broken: dict[str, str] = {}
        self._other_collection_errors = False
        self._recorded: set[str] = set()
        self._run: RunDirectory | None = None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed and report.nodeid.endswith(CONFIG):
            self._broken[report.nodeid] = report.longreprtext
        elif report.failed:
            self._other_collection_errors = True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if self._broken and not self._other_collection_errors:
            self._config.option.continue_on_collection_errors = True
        self._plan(sum(plan_of(item) is not None for item in session.items))
        return (yield)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        self._plan(sum(Identity.of(nodeid) is not None for nodeid in ids))

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        if identity := Identity.of(crashitem):
            from pytest_cowork._results.reports import attach, blank_record

            attach(report, blank_record(identity, "worker_crash", report.longreprtext))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if message := getattr(report, STOP, None):
            raise pytest.UsageError(message)
        # Taken off the report, which pytest keeps until the run ends.
        packed = vars(report).pop(RECORD, None)
        if packed is None or report.nodeid in self._recorded:
            return
        from pytest_cowork._results.directory import RunDirectory
        from pytest_cowork._results.record import Record

        record = Record.loads(packed)
        if self._run is None:
            self._run = RunDirectory(self._config.stash[SETTINGS], self._planned, self._broken)
        self._run.add(record)
        self._recorded.add(report.nodeid)
        if report.failed:
            report.longrepr = (
                f"{report.longreprtext}\nSaved in {self._run.shown / record.directory}"
            )
        self._config.hook.pytest_cowork_episode_finish(result=record.line(), config=self._config)

    def pytest_sessionfinish(self) -> None:
        if self._run:
            self._run.finish()

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._run:
            from pytest_cowork._results.summary import summarise

            terminalreporter.section("cowork")
            for line in summarise(self._run.lines, self._planned, len(self._broken)):
                terminalreporter.line(line)
            terminalreporter.line(f"saved in    {self._run.shown}")

    def _plan(self, episodes: int) -> None:
        """Refuse a run directory that is taken before any episode is paid for."""
        out = self._config.stash[SETTINGS].out
        if episodes and not self._planned and not self._config.option.collectonly:
            from pytest_cowork._results.directory import require_free

            self._planned = episodes
            require_free(out or self._config.rootpath / "runs", may_hold_files=out is None)

"""The controller's side of a run: it alone writes the run directory and the summary."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cowork._dispatch import EARLIER, EMPTY_SHARD, MAY_START, Earlier
from pytest_cowork._errors import SetupError
from pytest_cowork._folders import CONFIG
from pytest_cowork._identity import Identity, plan_of
from pytest_cowork._interrupts import uninterrupted
from pytest_cowork._results.budget import Budget
from pytest_cowork._settings import SETTINGS

if TYPE_CHECKING:
    from pytest_cowork._results.directory import RunDirectory
    from pytest_cowork._results.progress import Progress

# Attributes of a report. pytest carries them from a worker along with its own.
RECORD = "cowork_record"
STOP = "cowork_stop"

_CUT_OFF = ("interrupted", "not_saved")


class Recorder:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._settings = config, config.stash[SETTINGS]
        self._selected: set[Identity] = set()
        self._broken: dict[str, str] = {}
        self._other_collection_errors = False
        self._recorded: set[Identity] = set()
        self._arrived: dict[Identity, str] = {}
        self._stopped_by_failures = False
        self._problem: str | None = None
        self._notices: set[str] = set()
        self._budget = Budget(self._settings.max_cost)
        self._progress: Progress | None = None
        self._run: RunDirectory | None = None
        config.stash[MAY_START] = self._budget.admit

    @property
    def path(self) -> Path | None:
        """Where the run is saved. Once the session has finished, None if nothing was."""
        return self._run.path if self._run else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        """Workers start before anything is collected, and must be told what is already done."""
        out = self._settings.out
        if self._settings.resume and out and (out / "run.json").exists() and not self._dry:
            run = self._open()
            self._config.stash[EARLIER] = Earlier(run.manifest, dict(run.lines))
            for episode, line in run.lines.items():
                self._budget.note(episode, line.get("cost"))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed and report.nodeid.endswith(CONFIG):
            self._broken[report.nodeid] = report.longreprtext
        elif report.failed:
            self._other_collection_errors = True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if self._broken and not self._other_collection_errors:
            self._config.option.continue_on_collection_errors = True
        self._plan([item.nodeid for item in session.items if plan_of(item)])
        try:
            result = yield
        finally:
            self._stopped_by_failures = bool(session.shouldfail)
        if self._budget.stopped:
            raise session.Interrupted(f"the cost limit of ${self._budget.limit:g} is reached")
        return result

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        self._plan(ids)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        if episode := Identity.of(crashitem):
            from pytest_cowork._results.reports import attach, blank_record

            record = blank_record(episode, "worker_crash", str(report.longrepr))
            if earlier := self._config.stash.get(EARLIER, None):
                earlier.charge(record)
            attach(report, record)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_from_serializable(self, data: dict[str, Any]) -> None:
        """Called in xdist's receiving thread, ahead of a queue that an interrupt would abandon."""
        if RECORD in data and (episode := Identity.of(data["nodeid"])):
            self._note_cost(episode, data["user_properties"])
            self._arrived[episode] = data[RECORD]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if message := getattr(report, STOP, None):
            raise pytest.UsageError(message)
        if not (self._run and (episode := Identity.of(report.nodeid))):
            return
        run = self._run
        # Taken off the report, which pytest keeps until the run ends.
        if packed := vars(report).pop(RECORD, None):
            self._note_cost(episode, report.user_properties)
            saved = self._save(run, episode, packed)
            if report.failed and (line := run.lines.get(episode)):
                where = f"Saved in {run.shown / line['dir']}"
                if saved:
                    # Not `longreprtext`, which begins with a line about the worker.
                    report.longrepr = f"{report.longrepr}\n{where}"
                elif report.when == "call" and self._is_kept(episode):
                    report.longrepr = f"{run.details(line)}\n{where} before the run was resumed"

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        empty_shard = self._config.stash.get(EMPTY_SHARD, False) and not self._dry
        refused = session.exitstatus == pytest.ExitCode.USAGE_ERROR
        try:
            if empty_shard and not refused:
                self._open()
            if run := self._run:
                self._save_arrived(run)
                complete = not refused and (empty_shard or (run.resumed and self._selected))
                if run.written or complete:
                    run.finish(self._why_partial(run))
                    session.exitstatus = self._exit_status(run, session.exitstatus)
        except pytest.UsageError as error:
            self._problem = None if refused else str(error)
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
        if self._run and not self._run.written:
            self._run = None

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if run := self._run:
            from pytest_cowork._results.summary import closing_summary

            terminalreporter.section("cowork")
            kept = sum(map(self._is_kept, run.lines))
            for line in closing_summary(run, self._settings, kept, self._config.get_verbosity()):
                terminalreporter.line(line)
            for notice in sorted(self._notices):
                terminalreporter.line(notice, yellow=True)
        if self._problem:
            terminalreporter.line(f"ERROR: {self._problem}", red=True)

    @property
    def _dry(self) -> bool:
        return bool(self._config.option.collectonly or self._config.getoption("setuponly", False))

    def _open(self) -> RunDirectory:
        if self._run is None:
            from pytest_cowork._results.directory import RunDirectory

            self._run = RunDirectory(self._settings, self._broken)
            self._config.add_cleanup(self._run.close)
        return self._run

    def _plan(self, nodeids: Sequence[str]) -> None:
        """Take the run directory before any episode is paid for."""
        episodes = set(filter(None, map(Identity.of, nodeids)))
        if not episodes or self._selected or self._dry:
            return
        from pytest_cowork._results.progress import Progress

        self._require_alone()
        run = self._open()
        run.plan(episodes, lf=self._config.getoption("lf", False))
        self._selected = episodes
        due = sum(not self._is_kept(episode) for episode in episodes)
        self._progress = Progress(self._config, run, due)
        self._config.pluginmanager.register(self._progress, "cowork-progress")

    def _require_alone(self) -> None:
        if self._settings.alone:
            from pytest_cowork._results.together import open_alone

            try:
                open_alone(self._settings.alone)
            except SetupError as error:
                raise pytest.UsageError(str(error)) from None

    def _is_kept(self, episode: Identity) -> bool:
        earlier = self._config.stash.get(EARLIER, None)
        return bool(earlier and earlier.kept(episode))

    def _note_cost(self, episode: Identity, properties: Sequence[tuple[str, Any]]) -> None:
        self._budget.note(episode, dict(properties).get("cowork_cost"))

    def _save(self, run: RunDirectory, episode: Identity, packed: str) -> bool:
        """False for an episode that is saved already, as when its worker dies afterwards."""
        from pytest_cowork._results.record import Record

        with uninterrupted():
            self._arrived.pop(episode, None)
            if episode in self._recorded or self._is_kept(episode):
                return False
            self._recorded.add(episode)
            run.add(record := Record.loads(packed))
        if record.notice:
            self._notices.add(record.notice)
        if self._progress:
            self._progress.note(record.line())
        self._config.hook.pytest_cowork_episode_finish(result=record.line(), config=self._config)
        return True

    def _save_arrived(self, run: RunDirectory) -> None:
        """The episodes whose reports were still on their way when the run was stopped."""
        for episode, packed in list(self._arrived.items()):
            try:
                self._save(run, episode, packed)
            except pytest.UsageError as error:
                self._problem = str(error)

    def _why_partial(self, run: RunDirectory) -> str | None:
        # --stepwise also leaves out what passed before, so its run is never known to be whole.
        if self._config.getoption("stepwise", False):
            return "-x"
        if self._budget.stopped:
            return "cost limit"
        if run.missing and self._stopped_by_failures:
            return "-x"
        cut_off = any(line["stop_reason"] in _CUT_OFF for line in run.lines.values())
        return "interrupted" if run.missing or cut_off else None

    def _exit_status(self, run: RunDirectory, status: int) -> int:
        """That of the whole run, of which this command may have selected a part."""
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            return status
        settings = self._settings
        if settings.baseline or settings.min_pass is not None or settings.must_pass:
            return pytest.ExitCode.OK  # The gate judges all that is saved.
        unselected = (run.lines[episode] for episode in run.lines.keys() - self._selected)
        if any(line["status"] in ("failed", "error") for line in unselected):
            return pytest.ExitCode.TESTS_FAILED
        return pytest.ExitCode.INTERRUPTED if run.missing else pytest.ExitCode.OK

"""The gate in a pytest run. It lives in the controller, and judges the saved run at the end."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_cowork._errors import SetupError, TaskError
from pytest_cowork._folders import find_tasks
from pytest_cowork._gate.confirmation import run_further_trials
from pytest_cowork._gate.content import what_changed
from pytest_cowork._gate.decision import Decision, Finding, Outcome, decide
from pytest_cowork._gate.display import save_markdown, terminal_lines
from pytest_cowork._gate.rules import Rules
from pytest_cowork._identity import Identity, plan_of
from pytest_cowork._results.record import Record
from pytest_cowork._results.recorder import RECORD, Recorder
from pytest_cowork._results.statistics import Result, cell, grouped
from pytest_cowork._results.stored import StoredRun
from pytest_cowork._results.worlds import products_of
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import Task


class Gate:
    def __init__(self, config: pytest.Config, recorder: Recorder) -> None:
        self._config, self._recorder = config, recorder
        self._settings = settings = config.stash[SETTINGS]
        if (settings.strict or settings.confirm) and not settings.baseline:
            flag = "--cowork-strict" if settings.strict else "--cowork-confirm"
            raise pytest.UsageError(f"{flag} needs a run to compare with: --cowork-baseline=DIR.")
        self._rules: Rules | None = None
        self._earlier: dict[tuple[str, str, int], list[Result]] = {}
        # How many of the failures that pytest counts are the gate's own to judge.
        self._ours = 0
        self._interrupted = False
        self._summary: list[str] = []

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if any(map(plan_of, session.items)) and not self._config.option.collectonly:
            self._read_rules()
        return (yield)

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        if self._rules is None and any(map(Identity.of, ids)):
            self._read_rules()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> Generator[None, None, None]:
        if report.failed and (packed := getattr(report, RECORD, None)):
            record = Record.loads(packed)
            if self._failed_before(record):
                report.outcome, report.wasxfail = "skipped", "it failed in the baseline too"
            elif record.status in ("failed", "error") and not hasattr(report, "wasxfail"):
                self._ours += 1
        return (yield)

    def pytest_keyboard_interrupt(self) -> None:
        self._interrupted = True

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        ours = self._may_decide(exitstatus, session.exitstatus)
        path = self._recorder.path
        if self._rules is None or path is None:
            if ours and not (session.exitstatus or path) and self._expects_episodes():
                self._summary = ["gate        INCONCLUSIVE: no episode was selected"]
                session.exitstatus = int(Outcome.INCONCLUSIVE)
            return
        try:
            decision = self._decide(StoredRun.open(path), self._rules, session, ours)
            self._summary = list(terminal_lines(decision))
            save_markdown(decision, path)
        except KeyboardInterrupt:
            session.exitstatus = pytest.ExitCode.INTERRUPTED
        except (SetupError, OSError) as error:
            self._summary.append(f"The gate could not finish: {error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
        else:
            if ours:
                session.exitstatus = int(decision.outcome)

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._summary:
            terminalreporter.section("cowork gate")
            for line in self._summary:
                terminalreporter.line(line)

    def _may_decide(self, from_pytest: int, from_plugins: int) -> bool:
        """Whatever went wrong besides failed tests keeps its exit code."""
        failed = pytest.ExitCode.TESTS_FAILED
        usual = from_plugins == pytest.ExitCode.OK or from_pytest == from_plugins == failed
        return usual and not self._interrupted

    def _read_rules(self) -> None:
        """Before any episode is paid for."""
        settings = self._settings
        try:
            rules = Rules.read(
                settings.baseline, settings.min_pass, settings.must_pass, settings.strict
            )
            if rules.must_pass:
                rules.require_known(set(self._names_in_project()))
        except (SetupError, OSError) as error:
            raise pytest.UsageError(f"The gate cannot start. {error}") from None
        baseline, out = settings.baseline, settings.out
        if baseline and out and baseline.resolve() == out.resolve():
            raise pytest.UsageError(
                "A run cannot be its own baseline. Choose another --cowork-out."
            )
        self._rules = rules
        self._earlier = grouped(rules.baseline.lines if rules.baseline else (), cell)

    def _names_in_project(self) -> Iterator[str]:
        """Of tasks and tags, selected or not. xdist's controller collects none itself."""
        start = self._config.invocation_params.dir
        given = (start / argument.partition("::")[0] for argument in self._config.args)
        folders = {path if path.is_dir() else path.parent for path in given}
        for folder in {self._config.rootpath, *folders}:
            for task in find_tasks(folder):
                yield from (task.name, *_tags(task))

    def _failed_before(self, record: Record) -> bool:
        rules, line = self._rules, record.line()
        if not (rules and rules.baseline) or record.status != "failed":
            return False
        earlier = self._earlier.get(cell(line), [])
        world = products_of(rules.baseline.manifest, record.lang, record.world_name)
        return (
            any(each["status"] == "failed" for each in earlier)
            and not rules.must_be_passed(line)
            and not what_changed(earlier, [line], world, record.world)
        )

    def _expects_episodes(self) -> bool:
        """A gate in the ini file leaves ordinary tests alone. One on the command line is meant."""
        flags = ("cowork_baseline", "cowork_min_pass", "cowork_must_pass")
        return any(map(self._config.getoption, flags)) and not self._config.option.collectonly

    def _decide(
        self, run: StoredRun, rules: Rules, session: pytest.Session, ours: bool
    ) -> Decision:
        others = session.testsfailed - self._ours - len(run.manifest.get("uncollected", ()))
        decision = decide(run, rules, other_failures=others)
        if not ours or session.shouldfail or session.shouldstop:
            stopped = Finding(Outcome.INCONCLUSIVE, "pytest did not end in the ordinary way.")
            return replace(decision, findings=[*decision.findings, stopped])
        if not (self._settings.confirm and decision.to_confirm):
            return decision
        if terminal := self._config.pluginmanager.get_plugin("terminalreporter"):
            count = self._settings.confirm * len(decision.to_confirm)
            terminal.write_line(f"\nRunning {count} further trials of the tasks that flipped")
            terminal.flush()
        try:
            return decide(run, rules, run_further_trials(self._config, run, decision.to_confirm))
        except SetupError as error:
            unconfirmed = Finding(Outcome.RED, f"The further trials were not all run: {error}.")
            return replace(decision, findings=[*decision.findings, unconfirmed])


def _tags(folder: Path) -> tuple[str, ...]:
    try:
        return Task.load(folder).tags
    except TaskError:
        return ()  # Collection reports it.

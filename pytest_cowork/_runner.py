"""One episode from start to record: prepare, compute the key, open servers, agent, grade."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cowork_db import Change, Database
from pytest_cowork._agents import Agent
from pytest_cowork._agents.driver import drive
from pytest_cowork._blame import blaming
from pytest_cowork._containment import hidden_paths, sandbox_for
from pytest_cowork._episode import Ending, Episode
from pytest_cowork._errors import Fault, Missing, SetupError, trace
from pytest_cowork._extensions import product_digests
from pytest_cowork._grading.answer import Answer, OnDisk
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._grading.key import Key
from pytest_cowork._prompts import Prompts
from pytest_cowork._results.folder import pack_folder
from pytest_cowork._results.record import Record
from pytest_cowork._settings import Settings
from pytest_cowork._stage import Stage
from pytest_cowork._task import Plan
from pytest_cowork._toolbox import Toolbox


@dataclass(frozen=True)
class Parts:
    """What the four fixtures give."""

    agent: Agent
    database: Database
    workspace: Path
    toolbox: Toolbox
    colleague: Agent | None = None
    """Who plays the task's colleagues, if not their scripts."""


def run_episode(plan: Plan, parts: Parts, settings: Settings, hooks: Any) -> Record:
    """Whatever goes wrong is in the record, except a `SetupError`, which stops the run."""
    return new_run(plan, parts, settings, hooks).record()


def new_run(plan: Plan, parts: Parts, settings: Settings, hooks: Any) -> "Run":
    if plan.task.checkout:
        from pytest_cowork._upstream.run import UpstreamRun

        return UpstreamRun(plan, parts, settings, hooks)
    if plan.task.has_colleagues:
        from pytest_cowork._colleagues.run import SharedRun

        return SharedRun(plan, parts, settings, hooks)
    return Run(plan, parts, settings, hooks)


class Run:
    """After `record`, its attributes hold as much of the episode as came to be."""

    def __init__(self, plan: Plan, parts: Parts, settings: Settings, hooks: Any) -> None:
        settings = settings._replace(max_steps=settings.steps_for(plan.task.max_steps))
        self._plan, self._parts, self._settings, self._hooks = plan, parts, settings, hooks
        self._record = Record.of(plan)
        self._record.max_steps = settings.max_steps if plan.task.max_steps else None
        self.stage: Stage | None = None
        self.fault: Fault | None = None
        self.episode: Episode | None = None
        self.reply: str | None = None
        self.changes: list[Change] = []
        self.key: Key | None = None
        self.answer: Answer | None = None
        self.verdict: Verdict | None = None

    def record(self) -> Record:
        record, started, clock = self._record, datetime.now(UTC), time.perf_counter()
        try:
            with ExitStack() as lasting:
                self._play(lasting)
        except Missing as error:
            record.status, record.stop_reason = "skipped", error.stop_reason
            record.message = str(error)
        except Fault as fault:
            self.fault = fault
            record.status, record.stop_reason = "error", fault.stop_reason
            record.message = f"Not graded ({fault.stop_reason}): {fault}"
        record.seconds = time.perf_counter() - clock
        if episode := self.episode:
            record.steps, record.usage = episode._steps, episode._usage
        record.describe(self._plan.task, self._parts.agent)
        record.folder = pack_folder(
            record, started, episode, self.reply, self.changes, self.verdict
        )
        return record

    def _play(self, lasting: ExitStack) -> None:
        parts, record = self._parts, self._record
        _require_legible_folders()
        record.sandbox = sandbox_for(parts.agent, self._settings)
        with blaming("task_error"):
            record.world = product_digests(parts.database)
            prompts = lasting.enter_context(self._staged())
        ending = self._let_agent_work(prompts)
        record.ending = ending.stop_reason
        self.reply = ending.reply
        with blaming("database"):
            self.changes = self._changes()
        if ending.fault:
            with blaming(ending.stop_reason):
                raise ending.fault
        with blaming("grader"):
            verdict = self.verdict = self._grade(ending)
        crashed = ending.stop_reason == "agent_crash"
        if crashed or not verdict.passed:
            self._require_fair_chance()
        record.status = "passed" if verdict.passed and not crashed else "failed"
        record.score = 0.0 if crashed else verdict.score
        record.stop_reason = ending.stop_reason
        explanation = "" if verdict.passed or crashed else verdict.explain()
        record.message = "\n".join(filter(None, [explanation, ending.detail]))

    def _require_fair_chance(self) -> None:
        """Before a failure is held against the agent."""
        if self.episode and self.episode._no_room:
            raise self.episode._no_room
        if mistakes := self._parts.toolbox._context.crashes:
            raise Fault("tool_crash", f"A tool broke, which may be why.\n{trace(mistakes[0])}")

    @contextmanager
    def _staged(self) -> Iterator[Prompts]:
        """Set the scene, which lasts until the episode is graded."""
        self.stage = Stage(self._plan, self._parts.database, self._parts.workspace, self._hooks)
        self._record.scene_digest = self.stage.digest()
        yield self.stage.prompts

    def _changes(self) -> list[Change]:
        assert self.stage is not None
        return self.stage.changes()

    def _grade(self, ending: Ending) -> Verdict:
        assert self.stage is not None
        self.key = self.stage.key
        self.answer = Answer(OnDisk(self.stage.files), self.changes, ending.reply)
        return self.key.grade(self.answer)

    def _drive(self, episode: Episode) -> Ending:
        return drive(self._parts.agent, episode, self._settings.timeout)

    def _let_agent_work(self, prompts: Prompts) -> Ending:
        toolbox, hooks = self._parts.toolbox, self._hooks
        toolbox._context.contained = self._settings.sandbox != "none"
        toolbox._context.hidden = hidden_paths(self._plan.task, self._settings)
        episode = self.episode = Episode(
            self._plan,
            prompts,
            toolbox,
            self._settings,
            # An agent of ours may need local tools that the task does not list.
            {*self._plan.task.local_tools, *getattr(self._parts.agent, "_local_tools", ())},
            lambda episode, event: hooks.pytest_cowork_episode_event(episode=episode, event=event),
        )
        with blaming("server"):
            toolbox._open(episode._servers, episode._local_tools)
        with blaming("plugin"):
            hooks.pytest_cowork_episode_start(episode=episode)
        ending = self._drive(episode)
        episode._note_room()
        with blaming("server"):
            toolbox._close()
        episode._pending.clear()
        episode._note_handwork()
        return ending


def _require_legible_folders() -> None:
    """lxml encodes both paths, and its error would pass for damage to the agent's workbook."""
    for folder in (str(Path.cwd()), tempfile.gettempdir()):
        try:
            folder.encode()
        except UnicodeEncodeError:
            raise SetupError(
                f"The name of {folder!a} cannot be read in this locale. Set PYTHONUTF8=1, or use "
                "a current folder and a TMPDIR with ASCII names."
            ) from None

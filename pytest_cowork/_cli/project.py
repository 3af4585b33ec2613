"""The user's project as pytest would see it: its settings, its plugins and its tasks."""

import contextlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._folders import find_tasks, is_task
from pytest_cowork._identity import plan_of
from pytest_cowork._selection import EVERY_TASK
from pytest_cowork._settings import LANGUAGES, SETTINGS, Settings, drop_run_options
from pytest_cowork._task import Task, pack


class _NotARun:
    interrupted = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        drop_run_options(config)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """pytest also calls this for errors in collection, which it raises as a subclass."""
        self.interrupted |= excinfo.type is KeyboardInterrupt


def run_pytest(arguments: Sequence[str], flags: Mapping[str, object], plugin: object) -> None:
    """In this process and without its output. Flags that are None are left out."""
    given = [f"{flag}={value}" for flag, value in flags.items() if value is not None]
    quiet = ["-n0", "-p", "no:cacheprovider", "-W", "ignore"]
    complaints, ours = io.StringIO(), _NotARun()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(complaints):
        status = pytest.main([*quiet, *given, *arguments], plugins=[plugin, ours])
    if ours.interrupted:
        raise KeyboardInterrupt
    if status in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR):
        problem = getattr(plugin, "message", "") or complaints.getvalue()
        raise SetupError(problem.strip().removeprefix("ERROR: "))


def default_tasks() -> Path:
    return Path("tasks") if Path("tasks").is_dir() else pack()


def find_task(given: str) -> Path:
    """A task by its folder, or by its name among the default tasks."""
    if is_task(Path(given)):
        return Path(given).absolute()
    for folder in find_tasks(default_tasks()):
        if folder.name == given:
            return folder.absolute()
    raise SetupError(f"There is no task {given!r}. `cowork tasks` lists them.")


@dataclass(eq=False)
class Project:
    """A pytest plugin that notes what a collection finds."""

    settings: Settings = field(init=False)
    config: pytest.Config = field(init=False)
    tasks: list[Task] = field(default_factory=list)
    hooks: dict[Task, Any] = field(default_factory=dict)
    """Each task's hooks, which are those of the conftest.py files above it."""
    broken: dict[str, str] = field(default_factory=dict)

    @classmethod
    def collect(
        cls, arguments: Sequence[str], flags: Mapping[str, object] | None = None
    ) -> "Project":
        run_pytest(["--collect-only", *arguments], flags or {}, project := cls())
        return project

    @classmethod
    def configured(cls, flags: Mapping[str, object]) -> "Project":
        """Settings and plugins alone, with nothing collected."""
        return cls.collect(["--ignore-glob=*", "-o", "testpaths="], flags)

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[EVERY_TASK] = True

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.broken[report.nodeid] = report.longreprtext

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.config, self.settings = session.config, session.config.stash[SETTINGS]
        self.hooks = {plan.task: item.ihook for item in session.items if (plan := plan_of(item))}
        self.tasks = list(self.hooks)


def languages(task: Task) -> list[str]:
    return [lang for lang in LANGUAGES if task.document("task", lang).is_file()]

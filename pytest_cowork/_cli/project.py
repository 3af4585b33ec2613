"""The user's project as pytest would see it: its settings, its plugins and its tasks."""

import contextlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from pytest_cowork._collection import plan_of
from pytest_cowork._errors import SetupError
from pytest_cowork._settings import LANGUAGES, SETTINGS, Settings
from pytest_cowork._task import Task


def pack() -> Path:
    """The tasks that ship with the package: inside it when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "_pack" if (package / "_pack").is_dir() else package.parent / "tasks"


@dataclass(eq=False)
class Project:
    """A pytest plugin that notes what a collection finds."""

    settings: Settings = field(init=False)
    config: pytest.Config = field(init=False)
    tasks: list[Task] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)

    @classmethod
    def collect(cls, arguments: Sequence[str]) -> "Project":
        project, complaints = cls(), io.StringIO()
        quiet = ["--collect-only", "-p", "no:cacheprovider", "--import-mode=importlib"]
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(complaints):
            status = pytest.main([*quiet, "-W", "ignore", *arguments], plugins=[project])
        if status in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR):
            raise SetupError(complaints.getvalue().strip().removeprefix("ERROR: "))
        return project

    @classmethod
    def configured(cls, flags: Mapping[str, object]) -> "Project":
        """Settings and plugins alone, with nothing collected. Flags that are None are left out."""
        given = [f"{flag}={value}" for flag, value in flags.items() if value is not None]
        return cls.collect(["--ignore-glob=*", "-o", "testpaths=", *given])

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.broken[report.nodeid] = report.longreprtext

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.config, self.settings = session.config, session.config.stash[SETTINGS]
        plans = filter(None, map(plan_of, session.items))
        self.tasks = list(dict.fromkeys(plan.task for plan in plans))


def languages(task: Task) -> list[str]:
    return [lang for lang in LANGUAGES if task.document("task", lang).is_file()]

"""Task directories as pytest nodes.

A task is a directory node, so that pytest looks at none of its files, and holds one file node, its
task_config.json, because pytest takes `file::name` as an argument and refuses `directory::name`.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING

import pytest

from cowork_servers import SERVER_NAMES
from pytest_cowork._errors import SetupError, TaskError
from pytest_cowork._folders import CONFIG
from pytest_cowork._identity import OUTCOME, Identity
from pytest_cowork._settings import LANGUAGES, SETTINGS, tables
from pytest_cowork._task import FIRM, Plan, Task
from pytest_cowork._upstream.layout import checkout_around

if TYPE_CHECKING:
    from cowork_db import Database
    from pytest_cowork._agents import Agent
    from pytest_cowork._toolbox import ServerFactory, Toolbox

_PATHS = pytest.StashKey[dict[tuple[str, str], Path]]()
_DECLARED: pytest.StashKey[dict[str, ServerFactory]] = pytest.StashKey()
_MARKS = pytest.StashKey[set[str]]()
_ASKED = pytest.StashKey[list[Identity]]()


class TaskDirectory(pytest.Directory):
    def collect(self) -> Iterator[pytest.Collector]:
        yield TaskFile.from_parent(self, path=self.path / CONFIG)


class TaskFile(pytest.Module):
    """Stands for a test module with one parametrized function, which is named after the task."""

    def collect(self) -> list[pytest.Item]:
        folder = self.path.parent
        # A checkout may declare servers that we do not have.
        theirs = self.config.stash[SETTINGS].checkout_servers and checkout_around(folder)
        try:
            own = {} if theirs else added_servers(self)
            task = Task.load(folder, None if theirs else [*SERVER_NAMES, *own])
            task.require_data(task.servers if theirs else own)
        except TaskError as error:
            raise self.CollectError(str(error)) from None
        # The two upstream checkouts share names, but no language.
        paths = self.config.stash.setdefault(_PATHS, {})
        for lang in [task.language] if task.language else LANGUAGES:
            if (first := paths.setdefault((task.name, lang), folder)) != folder:
                raise self.CollectError(
                    f"{first} is named {task.name} too. Results are kept by name: rename one."
                )
        for name in dict.fromkeys([*task.servers, *task.tags, *([FIRM] if task.world else [])]):
            self._mark(name)
        return self._functions(task)

    def _functions(self, task: Task) -> list[pytest.Item]:
        episodes = self._episodes(task)
        test = FunctionType(episode.__code__, globals(), task.name)
        test.__doc__, vars(test)["__test__"] = episode.__doc__, True
        pytest.mark.parametrize("_cowork_plan", [_parameter(task, each) for each in episodes])(test)
        self.obj = ModuleType(task.name)
        setattr(self.obj, task.name, test)
        items: list[pytest.Item] = self.ihook.pytest_pycollect_makeitem(
            collector=self, name=task.name, obj=test
        )
        if {Identity.of(item.nodeid) for item in items} != set(episodes):
            raise self.CollectError(
                "A fixture that episodes use has parameters, so two episodes would be saved under "
                "one name. Choose its value with an option, and make a run for each."
            )
        for item in items:
            item.location = (self.nodeid, 0, item.name)
        return items

    def _episodes(self, task: Task) -> list[Identity]:
        """Those that the options ask for, and any that a pasted node id does.

        An upstream task has one language and one variant, whatever is asked for.
        """
        settings = self.config.stash[SETTINGS]
        planned = [
            Identity(task.name, lang, variant, trial)
            for lang in ([task.language] if task.language else settings.languages)
            for variant in range(1 if task.checkout else settings.variants)
            for trial in range(settings.trials)
        ]
        if _ASKED not in self.config.stash:
            self.config.stash[_ASKED] = list(filter(None, map(Identity.of, self.config.args)))
        asked = [each for each in self.config.stash[_ASKED] if each.task == task.name]
        if task.checkout:
            asked = [each for each in asked if (each.lang, each.variant) == (task.language, 0)]
        return list(dict.fromkeys(planned + asked))

    def _mark(self, name: str) -> None:
        registered = self.config.stash.setdefault(_MARKS, set())
        if name not in registered:
            registered.add(name)
            self.config.addinivalue_line("markers", f"{name}: a cowork task's server or tag")
        self.add_marker(name)


def _parameter(task: Task, each: Identity) -> object:
    prompt = task.document("task", each.lang)
    marks = [] if prompt.is_file() else [pytest.mark.skip(f"{task.name} has no docs/{prompt.name}")]
    return pytest.param(Plan(task, each.lang, each.variant, each.trial), id=each.label, marks=marks)


def episode(
    request: pytest.FixtureRequest,
    _cowork_plan: Plan,
    cowork_agent: Agent,
    cowork_database: Database,
    cowork_workspace: Path,
    cowork_mcp: Toolbox,
) -> None:
    """Set the scene, let the agent work, and grade what it left behind."""
    from pytest_cowork._runner import Parts, run_episode

    item = request.node
    shared = _cowork_plan.task.has_colleagues
    colleague = request.getfixturevalue("_cowork_colleague") if shared else None
    parts = Parts(cowork_agent, cowork_database, cowork_workspace, cowork_mcp, colleague)
    record = run_episode(_cowork_plan, parts, item.config.stash[SETTINGS], item.ihook)
    item.stash[OUTCOME] = record
    if record.status == "skipped":
        pytest.skip(record.message)
    if record.status != "passed":
        pytest.fail(record.message, pytrace=False)


def added_servers(node: pytest.Item | pytest.Collector) -> dict[str, ServerFactory]:
    """Those of pyproject.toml, plugins, and the conftest.py files above a node. The last wins."""
    answers = [
        _declared(node.config),
        *reversed(node.ihook.pytest_cowork_servers(config=node.config)),
    ]
    return {name: factory for answer in answers for name, factory in answer.items()}


def _declared(config: pytest.Config) -> dict[str, ServerFactory]:
    if _DECLARED not in config.stash:
        root = config.stash[SETTINGS].root
        try:
            declared = tables(root, "servers")
        except SetupError as error:
            raise TaskError(error) from None
        config.stash[_DECLARED] = {}
        for name, table in declared.items():
            from pytest_cowork._own_servers import OwnServer

            config.stash[_DECLARED][name] = OwnServer(name, table, root)
    return config.stash[_DECLARED]

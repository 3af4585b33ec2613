"""The pytest11 entry point. It loads in every pytest run, so all that is heavy is imported late."""

from __future__ import annotations

import gc
from collections.abc import Generator
from functools import cache
from pathlib import Path

import pytest

from pytest_cowork import _dispatch, _fixtures, _hookspecs, _workers
from pytest_cowork._errors import stops_the_run
from pytest_cowork._folders import is_run, is_task
from pytest_cowork._identity import plan_of
from pytest_cowork._results.recorder import Recorder
from pytest_cowork._settings import SETTINGS, add_options, keep_cache_out_of_checkout, read_settings
from pytest_cowork._upstream.layout import is_beside_the_tasks


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(_hookspecs)
    # Not in `pytest_plugins`, for each name of which pytest reads every package's entry points.
    for part in _fixtures, _dispatch, _workers:
        pluginmanager.register(part, part.__name__)


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    keep_cache_out_of_checkout(early_config)


def pytest_configure(config: pytest.Config) -> None:
    settings = config.stash[SETTINGS] = read_settings(config)
    if hasattr(config, "workerinput"):
        return
    config.pluginmanager.register(recorder := Recorder(config), "cowork-recorder")
    rules = settings.baseline, settings.must_pass, settings.strict, settings.confirm
    if any(rules) or settings.min_pass is not None:
        from pytest_cowork._gate.plugin import Gate

        config.pluginmanager.register(Gate(config, recorder), "cowork-gate")
    if settings.agent and getattr(config.option, "maxschedchunk", 0) is None:
        # Episodes are long and uneven, so a worker that took a chunk would finish far behind.
        config.option.maxschedchunk = 1


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """A saved run holds agents' files, and pytest must never import one as a test or a conftest.

    Nor are the tests of an upstream checkout's own servers ours to run.
    """
    return is_run(collection_path) or is_beside_the_tasks(collection_path) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not is_task(path):
        return None
    from pytest_cowork._collection import TaskDirectory

    return TaskDirectory.from_parent(parent, path=path)


def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
    if plan_of(item) is None:
        return None
    from pytest_cowork._retries import run_with_retries

    run_with_retries(item, nextitem)
    _set_libraries_aside()
    return True


@cache
def _set_libraries_aside() -> None:
    """Once, after an episode has loaded them. Each full collection would go through them all."""
    gc.freeze()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if plan_of(item) or (call.excinfo and stops_the_run(call.excinfo.value)):
        from pytest_cowork._results.reports import annotate

        annotate(report, item, call)
    return report

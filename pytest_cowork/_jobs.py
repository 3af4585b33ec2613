"""Work on episodes that is not a test run, such as certifying or regrading them.

It still runs in pytest, with this module as a plugin, and so has the project's own fixtures, hooks
and servers, and xdist's workers.
"""

from __future__ import annotations

import json
import os
import pkgutil
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._folders import CONFIG
from pytest_cowork._identity import Identity, plan_of
from pytest_cowork._results.recorder import STOP
from pytest_cowork._settings import SETTINGS, Settings, drop_run_options
from pytest_cowork._task import Plan

if TYPE_CHECKING:
    from pytest_cowork._runner import Parts

_RESULT = "job_result"
# What a project's configuration may say about its runs, and a job must not inherit.
_ONE_EPISODE = {"cowork_lang": "en", "cowork_variants": "1", "cowork_trials": "1"}
_WHOLE_RUN = {"keyword": "", "markexpr": "", "maxfail": 0, "lf": False, "xmlpath": None}


@dataclass(frozen=True)
class Assignment:
    plan: Plan
    parts: Parts
    settings: Settings
    hooks: Any
    argument: str


@dataclass(frozen=True)
class Failure:
    """A job that gave no result."""

    message: str


@dataclass(frozen=True)
class Crew:
    workers: int
    options: Sequence[str] = ()
    """Further arguments for pytest."""

    def run(
        self,
        job: Callable[[Assignment], dict[str, Any]],
        argument: str,
        plans: Sequence[Plan],
        **environment: str,
    ) -> Iterator[tuple[Plan, dict[str, Any] | Failure]]:
        """Each plan's result, as it arrives."""
        from cowork_db import Scratch

        waiting = {Identity(p.task.name, p.lang, p.variant, p.trial): p for p in plans}
        if not waiting:
            return
        reader, writer = os.pipe()
        with Scratch() as scratch, os.fdopen(reader) as pipe:
            folder, workers = scratch.path, min(self.workers, len(plans))
            ids = (f"{p.task.path / CONFIG}::{i.task}[{i.label}]" for i, p in waiting.items())
            (folder / "ids").write_text("\n".join(ids), encoding="utf-8")
            order = json.dumps([f"{job.__module__}:{job.__name__}", argument, writer])
            command = [sys.executable, "-m", "pytest", f"@{folder / 'ids'}", "-p", __name__]
            command += ["-p", "no:cowork-recorder", "-p", "no:cacheprovider", "--agent=oracle"]
            command += [f"--cowork-job={order}", f"--cowork-out={folder / 'unused'}"]
            command += [f"--basetemp={folder / 'pytest'}"]
            command += [f"-n{workers if workers > 1 else 0}", "--dist=load", *self.options]
            with (folder / "log").open("w") as log:
                streams: dict[str, Any] = {
                    "stdin": subprocess.DEVNULL,
                    "stdout": log,
                    "stderr": log,
                }
                env = os.environ | environment
                process = subprocess.Popen(command, env=env, pass_fds=[writer], **streams)
            os.close(writer)
            with process:
                try:
                    yield from _results(pipe, waiting)
                except BaseException:
                    process.terminate()
                    raise
            if waiting:
                said = (folder / "log").read_text(errors="replace").strip()[-3000:]
                raise SetupError(f"pytest ended before {len(waiting)} episodes were done.\n{said}")


def _results(
    pipe: Iterator[str], waiting: dict[Identity, Plan]
) -> Iterator[tuple[Plan, dict[str, Any] | Failure]]:
    for line in pipe:
        nodeid, stop, result, message = json.loads(line)
        if stop:
            raise SetupError(stop)
        if (identity := Identity.of(nodeid)) and (plan := waiting.pop(identity, None)):
            yield plan, Failure(message) if result is None else json.loads(result)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--cowork-job", type=json.loads)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    drop_run_options(config)
    vars(config.option).update(_ONE_EPISODE | _WHOLE_RUN)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Courier(config.getoption("cowork_job")[2]))


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool:
    from pytest_cowork._runner import Parts

    plan, config = plan_of(pyfuncitem), pyfuncitem.config
    assert plan is not None
    job, argument, _ = config.getoption("cowork_job")
    names = ("cowork_agent", "cowork_database", "cowork_workspace", "cowork_mcp")
    fixtures: list[Any] = [pyfuncitem.funcargs[name] for name in names]
    assignment = Assignment(
        plan, Parts(*fixtures), config.stash[SETTINGS], pyfuncitem.ihook, argument
    )
    pyfuncitem.user_properties.append((_RESULT, json.dumps(pkgutil.resolve_name(job)(assignment))))
    return True


class _Courier:
    """Passes each result from pytest's controller to the process that asked for it."""

    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._pipe = os.fdopen(descriptor, "w")
        threading.Thread(target=_end_with_reader, args=[os.dup(descriptor)], daemon=True).start()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" or not report.passed:
            result = dict(report.user_properties).get(_RESULT)
            line = [report.nodeid, getattr(report, STOP, None), result, str(report.longrepr or "")]
            print(json.dumps(line), file=self._pipe, flush=True)

    def pytest_unconfigure(self) -> None:
        self._pipe.close()


def _end_with_reader(pipe: int) -> None:
    """The process that asked may be killed, and so be unable to stop this one."""
    events = select.poll()
    events.register(pipe, 0)
    events.poll()
    os.kill(os.getpid(), signal.SIGTERM)

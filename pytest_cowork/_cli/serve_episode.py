"""`cowork serve TASK`: one episode, in pytest, whose agent is whichever MCP client connects."""

import argparse
import os
import signal
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pytest_cowork._agents.visitor import Visitor
from pytest_cowork._cli.options import dump_of, listener_of, selection_of
from pytest_cowork._cli.project import find_task, run_pytest
from pytest_cowork._errors import SetupError, TaskError
from pytest_cowork._folders import CONFIG
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import Task

_NAME = "visitor"


def serve_episode(options: argparse.Namespace) -> int:
    task = find_task(options.tasks[0])
    if options.as_colleague and (options.stdio or not (task / "colleagues").is_dir()):
        raise SetupError("--as-colleague needs a task with colleagues, and HTTP for their turns.")
    listener_of(options).close()
    # Copies, because pytest is about to capture the originals.
    stdout, stderr = (os.fdopen(os.dup(fd), "w", encoding="utf-8") for fd in (1, 2))
    pipes = (os.fdopen(os.dup(0), "rb"), stdout) if options.stdio else None
    host = _Host(Visitor(stderr if options.stdio else stdout, pipes, options.port))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, host.interrupt)
    flags = {"--agent": _NAME, "--cowork-out": options.out, "--cowork-sandbox": options.sandbox}
    if options.as_colleague:
        flags |= {"--agent": options.as_colleague, "--cowork-colleague-agent": _NAME}
    episode = f"{task / CONFIG}::{task.name}[{_language(task, options)}-v{options.variant or 0}-t0]"
    run_pytest(
        [episode, "--cowork-timeout=1000000", *selection_of(options), *dump_of(options)],
        flags,
        host,
    )
    if host.result is None:
        raise SetupError(host.message or "The episode did not start.")
    status, score = host.result["status"], host.result["score"]
    if host.result["stop_reason"] == "no_dump":
        host.message = "It needs the dump's data. Give --dump=FILE, or --without-dump."
    verdict = status if score is None else f"{status}, score {score:g}"
    print(f"{task.name}: {verdict}\n{host.message}".strip(), file=host.visitor.screen, flush=True)
    return {"passed": 0, "failed": 1}.get(status, 3)


def _language(folder: Path, options: argparse.Namespace) -> str:
    try:
        only = Task.load(folder).language
    except TaskError:
        only = None  # Collection will say what is wrong.
    if only and (options.lang not in (None, only) or options.variant):
        raise SetupError(f"{folder.name} is an upstream task. It has only variant 0, in {only}.")
    return only or options.lang or "en"


@dataclass(eq=False)
class _Host:
    """A pytest plugin, so that the episode has the project's own fixtures, hooks and servers."""

    visitor: Visitor
    result: Mapping[str, Any] | None = None
    message: str = ""

    def interrupt(self, *_: object) -> None:
        if not self.visitor.serving:
            raise KeyboardInterrupt
        self.visitor.leave()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Any:
        if item.config.stash[SETTINGS].agent == _NAME:
            toolbox: Any = item.funcargs["cowork_mcp"]
            item.funcargs["cowork_agent"] = self.visitor
            for name, server in self.visitor._servers().items():
                toolbox.add(name, server)
        return (yield)

    def pytest_cowork_agent(self, name: str) -> Visitor | None:
        return self.visitor if name == _NAME else None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.message += report.longreprtext

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.message += report.longreprtext

    def pytest_cowork_episode_finish(self, result: Mapping[str, Any]) -> None:
        self.result = result

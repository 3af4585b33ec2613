"""Open one episode for any MCP client, and grade it when the client is done.

The prompt, and for HTTP the client's configuration, are printed. The episode is saved like any
other run. Exits with 0 if it passed, 1 if it failed and 3 if it could not be graded.
"""

import argparse
import os
import signal
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cowork._cli.project import find_task, run_pytest
from pytest_cowork._errors import SetupError
from pytest_cowork._task import CONFIG

if TYPE_CHECKING:
    from pytest_cowork._agents.visitor import Visitor

_NAME = "visitor"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help="a task's folder or name")
    parser.add_argument("--stdio", action="store_true", help="serve over stdio instead of HTTP")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any free one)")
    parser.add_argument("--lang", choices=["en", "ru"], default="en")
    parser.add_argument("--variant", type=int, default=0, metavar="N")
    parser.add_argument("--out", metavar="DIR", help="where to save it (default: runs/<time>)")
    parser.add_argument("--sandbox", choices=["auto", "none"], help="as --cowork-sandbox")


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._agents.visitor import Visitor

    task = find_task(options.task)
    try:
        socket.create_server(("127.0.0.1", options.port)).close()
    except (OSError, OverflowError) as error:
        raise SetupError(f"Port {options.port} cannot be used: {error}. Choose another.") from None
    # Copies, because pytest is about to capture the originals.
    stdout, stderr = (os.fdopen(os.dup(fd), "w", encoding="utf-8") for fd in (1, 2))
    pipes = (os.fdopen(os.dup(0), "rb"), stdout) if options.stdio else None
    host = _Host(Visitor(stderr if options.stdio else stdout, pipes, options.port))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, host.interrupt)
    flags = {"--agent": _NAME, "--cowork-out": options.out, "--cowork-sandbox": options.sandbox}
    episode = f"{task / CONFIG}::{task.name}[{options.lang}-v{options.variant}-t0]"
    run_pytest([episode, "--cowork-timeout=1000000", "-k", "", "-m", ""], flags, host)
    if host.result is None:
        raise SetupError(host.message or "The episode did not start.")
    status, score = host.result["status"], host.result["score"]
    verdict = status if score is None else f"{status}, score {score:g}"
    print(f"{task.name}: {verdict}\n{host.message}".strip(), file=host.visitor.screen, flush=True)
    return {"passed": 0, "failed": 1}.get(status, 3)


@dataclass(eq=False)
class _Host:
    """A pytest plugin, so that the episode has the project's own fixtures, hooks and servers."""

    visitor: "Visitor"
    result: Mapping[str, Any] | None = None
    message: str = ""

    def interrupt(self, *_: object) -> None:
        if not self.visitor.serving:
            raise KeyboardInterrupt
        self.visitor.leave()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Any:
        toolbox: Any = item.funcargs["cowork_mcp"]
        item.funcargs["cowork_agent"] = self.visitor
        toolbox.add("cowork", self.visitor.server())
        return (yield)

    def pytest_cowork_agent(self, name: str) -> "Visitor | None":
        return self.visitor if name == _NAME else None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.message += report.longreprtext

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.message += report.longreprtext

    def pytest_cowork_episode_finish(self, result: Mapping[str, Any]) -> None:
        self.result = result

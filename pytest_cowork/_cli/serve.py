"""Open one episode for any MCP client, or with --ors offer tasks for training.

For one episode, the prompt and for HTTP the client's configuration are printed. It is graded when
the client is done, and saved like any other run. Exits with 0 if it passed, 1 if it failed and 3 if
it could not be graded. With --ors, sessions are served until Ctrl-C or SIGTERM.
"""

import argparse
import importlib.util
import os
import signal
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cowork._cli.options import add_dump, dump_of, selection_of
from pytest_cowork._cli.project import default_tasks, find_task, run_pytest
from pytest_cowork._errors import SetupError, TaskError
from pytest_cowork._folders import CONFIG
from pytest_cowork._settings import SETTINGS
from pytest_cowork._task import Task

if TYPE_CHECKING:
    from pytest_cowork._agents.visitor import Visitor

_NAME = "visitor"
_LOOPBACK = "127.0.0.1"


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")

    return parse


_TRAINING: dict[str, dict[str, Any]] = {
    "-k": {"metavar": "EXPRESSION", "help": "as in pytest"},
    "-m": {"metavar": "EXPRESSION", "help": "as in pytest"},
    "--train-variants": {"type": _whole(0, 100_000), "metavar": "N", "help": "default: 100"},
    "--test-variants": {"type": _whole(1, 1000), "metavar": "N", "help": "as --cowork-variants"},
    "--reward": {"choices": ["binary", "partial"], "help": "default: binary"},
    "--max-steps": {"metavar": "N", "help": "tool calls, as --cowork-max-steps"},
    "--timeout": {"metavar": "SECONDS", "help": "as --cowork-timeout"},
    # A session takes up to six of the embedded PostgreSQL's 400 connections.
    "--max-sessions": {"type": _whole(1, 64), "metavar": "N", "help": "at once (default: 16)"},
    # The SDK itself forgets a session after 900 s.
    "--idle-timeout": {"type": _whole(1, 900), "metavar": "SECONDS", "help": "default: 600"},
    "--db": {"metavar": "embedded|docker|URL", "help": "as --cowork-db"},
    "--host": {"type": IPv4Address, "metavar": "ADDRESS", "help": "listen there, with no password"},
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tasks",
        nargs="*",
        metavar="TASK",
        help="a task's folder or name; with --ors, any paths (default: tasks/, else the pack)",
    )
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any free one)")
    parser.add_argument("--lang", choices=["en", "ru", "all"], help="all needs --ors")
    parser.add_argument(
        "--out", metavar="DIR", help="where to save (default: runs/<time>; with --ors, nowhere)"
    )
    parser.add_argument("--sandbox", choices=["auto", "none"], help="as --cowork-sandbox")
    add_dump(parser)
    single = parser.add_argument_group("one episode over MCP")
    single.add_argument("--stdio", action="store_true", help="serve over stdio instead of HTTP")
    single.add_argument("--variant", type=int, metavar="N", help="default: 0")
    single.add_argument(
        "--as-colleague",
        nargs="?",
        const="oracle",
        metavar="AGENT",
        help="play the task's colleagues beside that agent (default: oracle)",
    )
    training = parser.add_argument_group("training")
    training.add_argument("--ors", action="store_true", help="serve the Open Reward Standard")
    for flag, details in _TRAINING.items():
        training.add_argument(flag, **details)


def run(options: argparse.Namespace) -> int:
    if options.ors:
        if options.stdio or options.variant is not None:
            raise SetupError("--stdio and --variant are for one episode. Leave them out, or --ors.")
        if options.as_colleague:
            raise SetupError("--as-colleague is for one episode. Leave it out, or --ors.")
        return _serve_for_training(options)
    for flag in _TRAINING:
        if getattr(options, flag.lstrip("-").replace("-", "_")) is not None:
            raise SetupError(f"{flag} needs --ors.")
    if len(options.tasks) != 1 or options.lang == "all":
        raise SetupError("Name one task, in one language, or add --ors to serve many.")
    return _serve_one(options)


def _language(folder: Path, options: argparse.Namespace) -> str:
    try:
        only = Task.load(folder).language
    except TaskError:
        only = None  # Collection will say what is wrong.
    if only and (options.lang not in (None, only) or options.variant):
        raise SetupError(f"{folder.name} is an upstream task. It has only variant 0, in {only}.")
    return only or options.lang or "en"


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        raise SetupError(f"Port {port} cannot be used: {error}. Choose another.") from None


def _serve_for_training(options: argparse.Namespace) -> int:
    if importlib.util.find_spec("ors") is None:
        raise SetupError("--ors needs an extra. Run: pip install 'pytest-cowork[ors]'")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The SDK reads this on import, and would otherwise print a line for every request.
    os.environ.setdefault("ORS_LOG_LEVEL", "ERROR")
    from pytest_cowork._ors.server import Offer, Service
    from pytest_cowork._results.directory import require_free

    offer = Offer(
        train_variants=100 if options.train_variants is None else options.train_variants,
        partial_reward=options.reward == "partial",
        max_sessions=options.max_sessions or 16,
        idle_seconds=options.idle_timeout or 600,
        out=Path(options.out).expanduser().absolute() if options.out else None,
    )
    if offer.out:
        try:
            require_free(offer.out, may_hold_files=False)
        except pytest.UsageError:
            raise SetupError("--out must be a new or empty folder that can be written.") from None
    flags = {
        "--cowork-lang": options.lang,
        "--cowork-variants": options.test_variants,
        "--cowork-max-steps": options.max_steps,
        "--cowork-timeout": options.timeout,
        "--cowork-db": options.db,
        "--cowork-sandbox": options.sandbox,
    }
    paths = [given if Path(given).exists() else str(find_task(given)) for given in options.tasks]
    selection = [*(paths or [str(default_tasks())]), *selection_of(options)]
    with _listen(str(options.host or _LOOPBACK), options.port) as listener:
        service = Service(offer=offer, listener=listener)
        run_pytest(
            ["--collect-only", "--capture=no", *selection, *dump_of(options)], flags, service
        )
    return 0


def _serve_one(options: argparse.Namespace) -> int:
    from pytest_cowork._agents.visitor import Visitor

    task = find_task(options.tasks[0])
    if options.as_colleague and (options.stdio or not (task / "colleagues").is_dir()):
        raise SetupError("--as-colleague needs a task with colleagues, and HTTP for their turns.")
    _listen(_LOOPBACK, options.port).close()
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
        [episode, "--cowork-timeout=1000000", "-k", "", "-m", "", *dump_of(options)], flags, host
    )
    if host.result is None:
        raise SetupError(host.message or "The episode did not start.")
    status, score = host.result["status"], host.result["score"]
    if host.result["stop_reason"] == "no_dump":
        host.message = "It needs the dump's data. Give --dump=FILE, or --without-dump."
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
        if item.config.stash[SETTINGS].agent == _NAME:
            toolbox: Any = item.funcargs["cowork_mcp"]
            item.funcargs["cowork_agent"] = self.visitor
            for name, server in self.visitor._servers().items():
                toolbox.add(name, server)
        return (yield)

    def pytest_cowork_agent(self, name: str) -> "Visitor | None":
        return self.visitor if name == _NAME else None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.message += report.longreprtext

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.message += report.longreprtext

    def pytest_cowork_episode_finish(self, result: Mapping[str, Any]) -> None:
        self.result = result

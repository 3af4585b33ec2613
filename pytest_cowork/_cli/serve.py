"""Open one episode for any MCP client, or with --ors offer tasks for training.

For one episode, the prompt and for HTTP the client's configuration are printed. It is graded when
the client is done, and saved like any other run. Exits with 0 if it passed, 1 if it failed and 3 if
it could not be graded. With --ors, sessions are served until Ctrl-C or SIGTERM.
"""

import argparse
from collections.abc import Callable
from ipaddress import IPv4Address
from typing import Any

from pytest_cowork._cli.options import add_dump
from pytest_cowork._errors import SetupError
from pytest_cowork._settings import LANGUAGES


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
    "--db": {"metavar": "embedded|docker|URL", "help": "default: the project's"},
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
    parser.add_argument("--lang", choices=[*LANGUAGES, "all"], help="all needs --ors")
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
        from pytest_cowork._cli.serve_training import serve_for_training

        return serve_for_training(options)
    for flag in _TRAINING:
        if getattr(options, flag.lstrip("-").replace("-", "_")) is not None:
            raise SetupError(f"{flag} needs --ors.")
    if len(options.tasks) != 1 or options.lang == "all":
        raise SetupError("Name one task, in one language, or add --ors to serve many.")
    from pytest_cowork._cli.serve_episode import serve_episode

    return serve_episode(options)

"""The `cowork` command: whatever is not a test run. A module is a subcommand."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from pytest_cowork._errors import SetupError

_COMMANDS = (
    "init",
    "new",
    "tasks",
    "tools",
    "certify",
    "calibrate",
    "rule",
    "regrade",
    "report",
    "compare",
    "merge",
    "serve",
    "simulate",
    "doctor",
    "clean",
)
# Their exit status is a verdict, so one that is cut off before it has any must not exit with 0.
_JUDGING = ("certify", "regrade", "report", "merge", "serve", "doctor")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="cowork", epilog="To run tasks: pytest tasks/ --agent=oracle -n 2"
    )
    parser.add_argument("--version", action="version", version=version("pytest-cowork"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name in _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = subparsers.add_parser(name, help=summary, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.configure(command)
    options = parser.parse_args(arguments)
    if "run" not in options:
        parser.print_help(sys.stderr)
        return 2
    status = 128 + signal.SIGPIPE if options.command in _JUDGING else 0
    try:
        status = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SetupError, OSError) as error:
        print(f"cowork: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return status

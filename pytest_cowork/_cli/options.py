"""The options that several commands have."""

import argparse
import os
import socket

from pytest_cowork._errors import SetupError
from pytest_cowork._jobs import Crew


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-k", default="", metavar="EXPRESSION", help="as in pytest")
    parser.add_argument("-m", default="", metavar="EXPRESSION", help="as in pytest")


def selection_of(options: argparse.Namespace) -> list[str]:
    """Given even when empty, so that the project's own `addopts` select nothing."""
    return ["-k", options.k or "", "-m", options.m or ""]


def add_db(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", metavar="embedded|docker|URL", help="default: the project's")


def add_crew(parser: argparse.ArgumentParser) -> None:
    workers = min(os.cpu_count() or 1, 16)
    parser.add_argument("-n", type=int, default=workers, help=f"workers (default: {workers})")
    add_db(parser)


def crew_of(options: argparse.Namespace, *more: str) -> Crew:
    return Crew(options.n, [*([f"--cowork-db={options.db}"] if options.db else []), *more])


def add_dump(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--dump", metavar="FILE", help="as --cowork-dump")
    parser.add_argument("--without-dump", action="store_true", help="as --cowork-without-dump")


def dump_of(options: argparse.Namespace) -> list[str]:
    dump = [f"--cowork-dump={options.dump}"] if options.dump else []
    return [*dump, "--cowork-without-dump"] if options.without_dump else dump


def listener_of(options: argparse.Namespace) -> socket.socket:
    try:
        return socket.create_server((str(options.host or "127.0.0.1"), options.port))
    except (OSError, OverflowError) as error:
        raise SetupError(f"Port {options.port} cannot be used: {error}. Choose another.") from None

"""Keep a disputed answer beside its task, with the verdict that it deserves.

From then on `cowork certify` fails until the task's checks give that verdict.
"""

import argparse
import re
import shlex
from pathlib import Path

from pytest_cowork._cli.project import find_task
from pytest_cowork._errors import SetupError
from pytest_cowork._task import Task


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("episode", type=Path, metavar="EPISODE_DIR", help="a folder of a saved run")
    parser.add_argument("verdict", choices=["pass", "fail"])
    parser.add_argument("--why", required=True, metavar="TEXT", help="the reason for the ruling")
    parser.add_argument("--name", help="of the ruling's folder (default: the episode's)")
    parser.add_argument(
        "--task", metavar="DIR", help="the task's folder, if it is not below tasks/"
    )


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._certify.rulings import keep_ruling
    from pytest_cowork._results.stored import read_document

    name = options.name or options.episode.resolve().name
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise SetupError("--name may hold letters, digits, '-', '_' and '.' only.")
    folder = find_task(options.task or read_document(options.episode / "traj_log.json")["task"])
    task = Task(folder, (), (), ())
    kept = keep_ruling(options.episode, task, name, options.verdict == "pass", options.why)
    print(f"Kept in {kept}.\nNext: cowork certify {shlex.quote(str(folder))}")
    return 0

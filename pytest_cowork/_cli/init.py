"""Copy the task pack into a project, and the guide to writing tasks for its coding assistant.

Tasks that are already there, and pages of the guide that were edited, are left as they are. So it
is safe to run again after an upgrade.
"""

import argparse
import shlex
import shutil
from pathlib import Path

from pytest_cowork._folders import find_tasks
from pytest_cowork._task import files_below, pack


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "project", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: here"
    )
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--no-tasks", action="store_true", help="install only the guide")
    only.add_argument("--no-skill", action="store_true", help="copy only the tasks")


def run(options: argparse.Namespace) -> int:
    target = options.project / "tasks"
    if not options.no_tasks:
        _copy_pack(target)
    if not options.no_skill:
        _install_skill(options.project)
    trial = shlex.join(["pytest", f"{target}/", "-m", "smoke", "--agent=oracle", "-n", "2"])
    print(f"Next: {'cowork new NAME' if options.no_tasks else trial}")
    return 0


def _install_skill(project: Path) -> None:
    from pytest_cowork._templates import skill

    edited = skill.install(project)
    print(f"The guide to writing tasks is in {project / skill.FOLDER}.")
    for path in edited:
        print(f"Kept {path}, which was edited. Remove it to get this version's.")


def _copy_pack(target: Path) -> None:
    present = {task.name for task in find_tasks(target)}
    copied = kept = 0
    for task in find_tasks(pack()):
        place = target / task.relative_to(pack())
        if task.name in present or place.exists():
            kept += 1
            continue
        # Renamed when whole, or an interrupted copy would be taken for the user's own version.
        draft = place.with_name(f".{place.name}")
        for source in files_below(task):
            copy = draft / source.relative_to(task)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        draft.rename(place)
        copied += 1
    print(
        f"Copied {copied} tasks to {target}." + (f" Kept {kept} that were there." if kept else "")
    )

"""Copy the task pack into a project.

Tasks that are already there are left as they are, so it is safe to run again after an upgrade.
"""

import argparse
import shutil
from pathlib import Path

from pytest_cowork._task import files_below, find_tasks, pack


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", nargs="?", type=Path, default=Path(), metavar="DIR")


def run(options: argparse.Namespace) -> int:
    target = options.project / "tasks"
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
    print(f"Next: pytest {target}/ --agent=oracle -n 2")
    return 0

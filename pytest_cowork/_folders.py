"""Telling the folder of a task, or of a saved run, from any other.

Every pytest run asks this of every folder. `os.path` raises nothing for one that may not be read.
"""

# ruff: noqa: PTH112, PTH113

import os
from collections.abc import Iterator
from pathlib import Path

CONFIG = "task_config.json"


def is_run(folder: Path) -> bool:
    return os.path.isfile(folder / "run.json") and os.path.isdir(folder / "episodes")


def is_task(folder: Path) -> bool:
    """Whether the folder is meant as a task, even if its configuration is missing."""
    return os.path.isfile(folder / CONFIG) or (
        os.path.isfile(folder / "docs" / "task.md") and os.path.isdir(folder / "evaluation")
    )


def find_tasks(folder: Path) -> Iterator[Path]:
    """The task directories at or below a folder, in pytest's order."""
    if is_task(folder):
        yield folder
    elif (
        os.access(folder, os.R_OK | os.X_OK)
        and folder.is_dir()
        and not (folder / "pyvenv.cfg").exists()
    ):
        for inner in sorted(folder.iterdir()):
            if not inner.name.startswith(".") and not inner.is_symlink():
                yield from find_tasks(inner)

"""Telling the folder of a task, or of a saved run, from any other."""

from collections.abc import Iterator
from pathlib import Path

CONFIG = "task_config.json"


def is_run(folder: Path) -> bool:
    return (folder / "run.json").is_file() and (folder / "episodes").is_dir()


def is_task(folder: Path) -> bool:
    """Whether the folder is meant as a task, even if its configuration is missing."""
    return (folder / CONFIG).is_file() or (
        (folder / "docs" / "task.md").is_file() and (folder / "evaluation").is_dir()
    )


def find_tasks(folder: Path) -> Iterator[Path]:
    """The task directories at or below a folder, in pytest's order."""
    if is_task(folder):
        yield folder
    elif folder.is_dir() and not (folder / "pyvenv.cfg").exists():
        for inner in sorted(folder.iterdir()):
            if not inner.name.startswith(".") and not inner.is_symlink():
                yield from find_tasks(inner)
